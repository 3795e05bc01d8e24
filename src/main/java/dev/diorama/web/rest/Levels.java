package dev.diorama.web.rest;

import dev.diorama.geometry.MeshLevels;
import dev.diorama.geometry.SizedMesh;
import dev.diorama.guard.Refusal;
import dev.diorama.service.Read;
import dev.diorama.service.Scenes;
import dev.diorama.view.DrawItems;
import dev.diorama.view.ViewRequest;
import dev.diorama.view.Viewer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A request has only one answer, so it waits for the simpler meshes that its view asks for. A stream does not. */
final class Levels {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private Levels() {}

    /** Waits outside the scene's lock, so that writes go on. */
    static void await(Scenes scenes, Read read, ViewRequest view) {
        if (view.thinning().maxErrorPx() > 0) {
            Viewer viewer = new Viewer();
            scenes.read(read, (graph, time) -> viewer.look(graph, time, view, new DrawItems()));
            await(CompletableFuture.allOf(viewer.awaitedLevels().toArray(CompletableFuture<?>[]::new)));
        }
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
        try {
            return work.copy().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            throw new Refusal(
                    Refusal.Kind.BUSY,
                    "The simpler meshes that 'maxErrorPx' asks for are still being made. Ask again.");
        }
    }
}
