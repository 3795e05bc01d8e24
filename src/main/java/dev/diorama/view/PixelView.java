package dev.diorama.view;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Plane;
import dev.diorama.scene.SceneGraph;
import dev.diorama.view.camera.Cameras;
import dev.diorama.view.camera.Frustum;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.camera.Window;
import dev.diorama.view.cull.Culler;
import dev.diorama.view.cull.DepthRange;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import java.util.List;
import org.joml.Vector2d;

/**
 * The items of a view that may cover one pixel, so that a pick costs little however much is in view. Like a draw list, it
 * outlives the read.
 */
public record PixelView(long revision, double time, ViewCamera camera, List<Plane> clip, DrawItems items) {
    /** {@code tolerance} is how many pixels away a point or a line still counts. */
    public static PixelView of(SceneGraph graph, double time, ViewRequest view, double x, double y, double tolerance) {
        if (view.maxItems() != null) {
            // What a budget keeps depends on all that is in view.
            DrawList list = new Viewer(null).drawList(graph, time, view, new DrawItems());
            return new PixelView(list.revision(), time, list.camera(), list.clip(), list.items());
        }
        ViewCamera placed = Cameras.place(graph, time, view);
        double margin = 1 + Math.max(tolerance, graph.content().widestStroke() / 2);
        // Where no ray goes, the pick finds nothing whatever is listed.
        Vector2d ray = requireNonNullElse(placed.rayThrough(x, y), new Vector2d());
        double aside = margin * placed.pixelWidth();
        double above = margin * placed.pixelHeight();
        Window around = new Window(ray.x - aside, ray.x + aside, ray.y - above, ray.y + above);
        DrawItems items = new DrawItems();
        new Culler()
                .cullAround(
                        graph,
                        time,
                        placed,
                        planes -> {
                            Frustum.addSides(placed, around, planes);
                            view.clip().forEach(planes::add);
                        },
                        items);
        items.retain(view.filterIn(graph, graph.at(time)));
        items.detachFrom(graph.at(time));
        return new PixelView(graph.revision(), time, DepthRange.fit(placed, items), view.clip(), items);
    }
}
