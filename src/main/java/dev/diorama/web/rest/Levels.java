package dev.diorama.web.rest;

import dev.diorama.geometry.mesh.MeshLevels;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Waits;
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

/** A request has only one answer, so it waits for the simpler meshes that its view asks for. A stream does not. */
final class Levels {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private Levels() {}

    /**
     * Runs {@code attempt} with a reader of the view. That gives no list if a level is still being made; the attempt then
     * returns empty, and runs once more after the wait. So no lock and no place in a queue is held meanwhile.
     */
    static <T> T awaiting(
            ViewRequest view,
            @Nullable ExtraItem extra,
            Meters meters,
            Function<SceneReader<Optional<DrawList>>, Optional<T>> attempt) {
        Viewer first = new Viewer().showing(extra);
        return attempt.apply((graph, time) -> Optional.of(
                                meters.cull(() -> first.drawList(graph, time, view, new DrawItems())))
                        .filter(list -> first.awaitedLevels().isEmpty()))
                .orElseGet(() -> {
                    await(CompletableFuture.allOf(first.awaitedLevels().toArray(CompletableFuture<?>[]::new)));
                    return attempt.apply((graph, time) -> Optional.of(meters.cull(
                                    () -> new Viewer().showing(extra).drawList(graph, time, view, new DrawItems()))))
                            .orElseThrow();
                });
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
