package dev.diorama.view;

import dev.diorama.scene.Display;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import java.util.Objects;

/** Turns a view of a scene into a draw list. One viewer serves one thread at a time; it only reads the graph. */
public final class Viewer {
    private final Culler culler = new Culler();

    /** Lists what the view sees, into {@code items}, which the caller may take from a list that it is done with. */
    public DrawList look(SceneGraph graph, double time, ViewRequest view, DrawItems items) {
        ViewCamera placed = Cameras.place(graph, time, view);
        culler.cull(graph, time, placed, view.clip(), items);
        SpatialIndex index = graph.at(time);
        items.detachFrom(index);
        ViewCamera camera = DepthRange.fit(placed, items);
        if (view.camera() != null) {
            camera = camera.withTargetAt(Math.sqrt(Math.max(camera.near(), camera.far() / 100) * camera.far()));
        }
        boolean truncated = view.maxItems() != null && ItemBudget.apply(items, camera, view.maxItems());
        Display display =
                view.background() == null ? graph.display() : graph.display().withBackground(view.background());
        DrawList list = new DrawList(
                        graph.revision(),
                        time,
                        camera,
                        display,
                        SceneLights.of(index, display.up(), camera, items).under(display),
                        view.clip(),
                        items,
                        new CullStats(culler.visited(), culler.planeTests(), items.size(), truncated))
                .withLabels(SceneLabels.of(index, display.up(), placed, view));
        return list.withShadow(
                ShadowFit.of(list, Objects.requireNonNullElse(view.maxItems(), Integer.MAX_VALUE), change -> {
                    DrawItems casters = new DrawItems();
                    culler.cullAround(graph, time, list.camera(), change, casters);
                    casters.detachFrom(index);
                    return casters;
                }));
    }
}
