package dev.diorama.web.stream;

import dev.diorama.guard.Refusal;
import dev.diorama.guard.paging.Deferral;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.Scenes;
import dev.diorama.service.access.Permit;
import dev.diorama.service.runtime.Meters;
import dev.diorama.view.ViewTracker;
import dev.diorama.view.camera.Cameras;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.CullStats;
import dev.diorama.view.list.DrawList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What one client sees, and the frames that bring it up to date. It costs the same however far behind it is. */
final class ViewerState {
    final Permit permit;

    private final Scenes scenes;
    private final String scene;
    private final Meters meters;
    private final NavmeshOverlay navmesh;

    private final Deferral deferral = new Deferral();

    private ViewTracker tracker = new ViewTracker();
    private @Nullable DrawList shown;
    private @Nullable ViewRequest pinned;
    private boolean moving;
    private boolean owesFrame;
    private List<Watched> watched = List.of();

    ViewerState(Scenes scenes, String scene, Permit permit, Meters meters, NavmeshOverlay navmesh) {
        this.permit = permit;
        this.scenes = scenes;
        this.scene = scene;
        this.meters = meters;
        this.navmesh = navmesh;
    }

    String scene() {
        return scene;
    }

    long heapBytes() {
        return tracker.heapBytes() + navmesh.heapBytes();
    }

    /** The next frame frames the scene anew, if its view leaves that to the server. */
    void unpin() {
        pinned = null;
    }

    /** Whether the clock alone may change what was last looked at. */
    boolean isMoving() {
        return moving;
    }

    /** See {@link NavmeshOverlay#takeComplaint}. */
    @Nullable
    Refusal takeComplaint() {
        return navmesh.takeComplaint();
    }

    /** Completes when a simpler mesh, a page or a walkable surface is ready for the last view; null if none is on its way. */
    @Nullable
    CompletableFuture<?> nextLevel() {
        List<CompletableFuture<?>> awaited = new ArrayList<>(tracker.awaitedLevels());
        Optional.ofNullable(deferral.catchUp()).ifPresent(awaited::add);
        Optional.ofNullable(navmesh.awaited()).ifPresent(awaited::add);
        return awaited.isEmpty() ? null : CompletableFuture.anyOf(awaited.toArray(CompletableFuture<?>[]::new));
    }

    /** The next frame is sent even if it changes nothing, which tells the client that a refusal is over. */
    void oweFrame() {
        owesFrame = true;
    }

    /** The next frame is a complete one. */
    void forget() {
        shown = null;
        tracker = new ViewTracker();
    }

    /** The frame to the newest state, or null if the client has that picture. It must be sent, or else forgotten. */
    @Nullable
    Frame next(long number, Watch watch) {
        List<Watched> known = watched;
        tracker.show(navmesh.latest(watch.showsNavmesh()));
        moving = false;
        if (deferral.hasMissed()) {
            tracker.cullAgain();
        }
        Optional<Boolean> hasList = deferral.during(() ->
                scenes.readIfPresent(watch.of(scene), (graph, time) -> meters.cull(() -> read(graph, time, watch))));
        if (hasList.isEmpty()) {
            return afterDeletion(number);
        }
        if (!hasList.get()) {
            return null;
        }
        DrawList list = tracker.finish();
        boolean tellsWatched =
                !watched.equals(known) || (shown == null && !watch.nodes().isEmpty());
        Frame frame = new Frame(number, list, shown, tracker.items(), tracker.casters(), tellsWatched ? watched : null);
        if (!owesFrame && !frame.changesPicture() && !(watch.everyRevision() && frame.changed(DrawList::revision))) {
            return null;
        }

        owesFrame = false;
        shown = list;
        return frame;
    }

    /** Returns false if the camera cannot be placed until pages have been loaded. */
    private boolean read(SceneGraph graph, double time, Watch watch) {
        ViewRequest view = watch.view();
        moving = watch.followsClock() && graph.clock().speed() != 0 && graph.isAnimated();
        if (pinned == null && view.dependsOnBounds() && Cameras.framedBounds(graph, time, view) != null) {
            if (deferral.hasMissed()) {
                return false;
            }
            pinned = view.pinnedTo(Cameras.place(graph, time, view));
        }
        tracker.read(graph, time, pinned != null ? pinned : view);
        watched = Watched.allOf(watch.nodes(), graph, time);
        if (watch.showsNavmesh()) {
            navmesh.follow(
                    watch.of(scene),
                    new NavmeshOverlay.Subject(
                            graph.revision(),
                            graph.isAnimated() ? time : 0,
                            view.selection().exclude()));
        }
        return true;
    }

    private @Nullable Frame afterDeletion(long number) {
        navmesh.forget();
        DrawList last = shown;
        if (last == null) {
            return null;
        }
        unpin();
        forget();
        watched = List.of();

        return new Frame(
                number,
                new DrawList(
                        last.revision(),
                        last.time(),
                        last.camera(),
                        last.display(),
                        last.lighting(),
                        last.clip(),
                        tracker.items().items(),
                        CullStats.NONE),
                null,
                tracker.items(),
                tracker.casters(),
                null);
    }
}
