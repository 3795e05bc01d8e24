package dev.diorama.web.rest;

import dev.diorama.geometry.mesh.MeshLevels;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Waits;
import dev.diorama.guard.paging.Page;
import dev.diorama.service.request.SceneReader;
import dev.diorama.service.runtime.Meters;
import dev.diorama.view.Viewer;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.ExtraItem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request has only one answer, so it waits for the simpler meshes and the tiles that its view asks for. A stream does not. */
final class Levels {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final int MOST_ATTEMPTS = 20;

    private Levels() {}

    /**
     * Runs {@code attempt} with a reader of the view. That gives no list if a level is still being made or a tile is
     * not loaded; the attempt then returns empty, and runs again after the wait. So no lock and no place in a queue is held
     * meanwhile.
     */
    static <T> T awaiting(
            ViewRequest view,
            @Nullable ExtraItem extra,
            Meters meters,
            Function<SceneReader<Optional<DrawList>>, Optional<T>> attempt) {
        for (int attempts = 0; attempts < MOST_ATTEMPTS; attempts++) {
            boolean isFirst = attempts == 0;
            Viewer viewer = new Viewer().showing(extra);
            Optional<T> result = attempt.apply(
                    (graph, time) -> Optional.of(meters.cull(() -> viewer.drawList(graph, time, view, new DrawItems())))
                            .filter(list -> viewer.missingTiles().isEmpty()
                                    && (!isFirst || viewer.awaitedLevels().isEmpty())));
            if (result.isPresent()) {
                return result.get();
            }
            for (Page<?> tile : viewer.missingTiles()) {
                Caller.current().requirePresent();
                tile.hold();
            }
            await(CompletableFuture.allOf(viewer.awaitedLevels().toArray(CompletableFuture<?>[]::new)));
        }
        throw Refusal.busy("The view changes faster than its tiles can be loaded. Ask with a 'revision' and a 'time'.");
    }

    /** A level of a mesh, counted from 1, or null if it has no such level. */
    static @Nullable SizedMesh of(SizedMesh full, int level) {
        List<MeshLevels.Level> levels =
                MeshLevels.suit(full.mesh()) ? await(full.mesh().levels().made()) : List.of();
        return level > levels.size()
                ? null
                : new SizedMesh(levels.get(level - 1).mesh(), full.scale());
    }

    private static <T> T await(CompletableFuture<T> work) {
        CountDownLatch made = new CountDownLatch(1);
        CompletableFuture<?> unused = work.thenRun(made::countDown);
        if (!Waits.atMost(PATIENCE, made::await)) {
            throw Refusal.busy("The simpler meshes that 'maxErrorPx' asks for are still being made. Ask again.");
        }
        return work.join();
    }
}
