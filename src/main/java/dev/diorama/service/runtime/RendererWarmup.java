package dev.diorama.service.runtime;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.render.Renderer;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.view.Viewer;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawItems;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.event.ApplicationFailedEvent;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ApplicationListener;
import org.springframework.context.support.GenericApplicationContext;

/**
 * Opens the renderer and draws a box while Spring starts on another thread, so that the first picture finds its driver
 * loaded, its shaders compiled and the built-in lighting made. It reports nothing: a failure comes again in its turn.
 */
public final class RendererWarmup
        implements ApplicationContextInitializer<GenericApplicationContext>,
                ApplicationListener<ApplicationFailedEvent>,
                SmartInitializingSingleton {
    private static final int SIDE = 16;

    private CompletableFuture<Optional<Renderer>> opened = CompletableFuture.completedFuture(Optional.empty());
    private CompletableFuture<?> drawn = opened;

    @Override
    public void initialize(GenericApplicationContext context) {
        Binder settings = Binder.get(context.getEnvironment());
        opened = CompletableFuture.supplyAsync(
                        () -> Optional.of(Renderer.start(settings.bindOrCreate("diorama", Settings.class)
                                .render()
                                .toOptions())),
                        RendererWarmup::inBackground)
                .exceptionally(failure -> Optional.empty());
        drawn = opened.thenAcceptAsync(
                        renderer -> renderer.ifPresent(RendererWarmup::drawBox), RendererWarmup::inBackground)
                .exceptionally(failure -> null);
        context.registerBean(RendererWarmup.class, () -> this);
    }

    Optional<Renderer> renderer() {
        return opened.join();
    }

    /** Before the port opens, so that no request finds the queue taken. */
    @Override
    public void afterSingletonsInstantiated() {
        drawn.join();
    }

    /** A process that ends while the driver is at work may crash on its way out. */
    @Override
    public void onApplicationEvent(ApplicationFailedEvent event) {
        drawn.join();
        renderer().ifPresent(Renderer::close);
    }

    private static void drawBox(Renderer renderer) {
        Components.Builder box = Components.NONE.toBuilder();
        box.mesh = new MeshRef.BuiltIn(new Shape(ShapeKind.BOX, Map.of()));
        SceneGraph graph = new SceneGraph(Instant.EPOCH);
        graph.writer().create("box", SceneGraph.ROOT, Pose.IDENTITY, box.build());
        graph.writer().commit(1);
        ViewRequest view = new ViewRequest(null, null, null, null, null, null, null, null, SIDE, SIDE, null, null);
        renderer.renderPng(() -> new Viewer().drawList(graph, 0, view, new DrawItems()), true);
    }

    private static void inBackground(Runnable work) {
        new Thread(work, "warmup").start();
    }
}
