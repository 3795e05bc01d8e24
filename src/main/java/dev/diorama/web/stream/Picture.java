package dev.diorama.web.stream;

import dev.diorama.scene.SceneGraph;
import dev.diorama.service.Meters;
import dev.diorama.service.Scenes;
import dev.diorama.view.Cameras;
import dev.diorama.view.CullStats;
import dev.diorama.view.DrawItems;
import dev.diorama.view.DrawList;
import dev.diorama.view.ViewRequest;
import dev.diorama.view.Viewer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What one client sees, and the frames that bring it up to date. It costs two lists, however far behind it is. */
final class Picture {
    /** For what is noted of an item while two lists are compared and encoded. */
    private static final int DIFF_BYTES_PER_ITEM = 48;

    private final Scenes scenes;
    private final String scene;
    private final Meters meters;
    private final Viewer viewer = new Viewer();
    private final ItemDiff diff = new ItemDiff();
    private final ItemDiff casterDiff = new ItemDiff();

    private DrawItems spare = new DrawItems();
    private @Nullable DrawList shown;
    private @Nullable ViewRequest pinned;
    private boolean moving;
    private List<Watched> watched = List.of();

    Picture(Scenes scenes, String scene, Meters meters) {
        this.scenes = scenes;
        this.scene = scene;
        this.meters = meters;
    }

    String scene() {
        return scene;
    }

    long heapBytes() {
        return spare.heapBytes()
                + (shown == null
                        ? 0
                        : shown.items().heapBytes()
                                + shown.shadowCasters().heapBytes()
                                + (long) shown.items().size() * DIFF_BYTES_PER_ITEM);
    }

    /** Lets go of a list that was refused half made. */
    void dropSpare() {
        spare = new DrawItems();
    }

    /** The next frame frames the scene anew, if its view leaves that to the server. */
    void unpin() {
        pinned = null;
    }

    /** Whether the clock alone may change what was last looked at. */
    boolean isMoving() {
        return moving;
    }

    /** Completes when a simpler mesh is ready for what was last looked at; null if none is on its way. */
    @Nullable
    CompletableFuture<?> nextLevel() {
        List<CompletableFuture<?>> awaited = viewer.awaitedLevels();
        return awaited.isEmpty() ? null : CompletableFuture.anyOf(awaited.toArray(CompletableFuture<?>[]::new));
    }

    /** The next frame is a complete one. */
    void forget() {
        shown = null;
    }

    /** The frame to the newest state, or null if the client has that picture. It must be sent, or else forgotten. */
    @Nullable
    Frame next(long number, Watch watch) {
        List<Watched> known = watched;
        moving = false;
        DrawList list = scenes.readIfPresent(
                        watch.of(scene), (graph, time) -> meters.cull(() -> look(graph, time, watch)))
                .orElse(null);
        if (list == null) {
            return afterDeletion(number);
        }
        DrawItems before = shown == null ? new DrawItems() : shown.items();
        diff.compare(before, list.items());
        casterDiff.compare(shown == null ? new DrawItems() : shown.shadowCasters(), list.shadowCasters());
        boolean tellsWatched =
                !watched.equals(known) || (shown == null && !watch.nodes().isEmpty());
        Frame frame = new Frame(number, list, shown, diff, casterDiff, tellsWatched ? watched : null);
        if (!frame.changesPicture() && !(watch.everyRevision() && frame.changed(DrawList::revision))) {
            return null;
        }
        spare = before;
        shown = list;
        return frame;
    }

    private DrawList look(SceneGraph graph, double time, Watch watch) {
        ViewRequest view = watch.view();
        moving = watch.followsClock() && graph.clock().speed() != 0 && graph.isAnimated();
        if (pinned == null && view.dependsOnBounds() && Cameras.framedBounds(graph, time, view) != null) {
            pinned = view.pinnedTo(Cameras.place(graph, time, view));
        }
        DrawList list = viewer.look(graph, time, pinned != null ? pinned : view, spare);
        watched = Watched.allOf(watch.nodes(), graph, time);
        return list;
    }

    private @Nullable Frame afterDeletion(long number) {
        DrawList last = shown;
        if (last == null) {
            return null;
        }
        unpin();
        forget();
        watched = List.of();
        spare = new DrawItems();
        DrawItems none = new DrawItems();
        diff.compare(none, none);

        return new Frame(
                number,
                new DrawList(
                        last.revision(),
                        last.time(),
                        last.camera(),
                        last.display(),
                        last.lighting(),
                        last.clip(),
                        none,
                        CullStats.NONE),
                null,
                diff,
                diff,
                null);
    }
}
