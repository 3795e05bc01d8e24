package dev.diorama.view.list;

import dev.diorama.geometry.math.Plane;
import dev.diorama.scene.component.Display;
import dev.diorama.view.camera.ViewCamera;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to draw one picture. It refers to nothing mutable in the scene, so it outlives the read.
 *
 * @param shadow null if the picture has none
 */
public record DrawList(
        long revision,
        double time,
        ViewCamera camera,
        Display display,
        Lighting lighting,
        List<Plane> clip,
        DrawItems items,
        CullStats stats,
        @Nullable Shadow shadow,
        List<ViewLabel> labels) {
    private static final DrawItems NO_CASTERS = new DrawItems();

    /** A list with no shadows or labels. */
    public DrawList(
            long revision,
            double time,
            ViewCamera camera,
            Display display,
            Lighting lighting,
            List<Plane> clip,
            DrawItems items,
            CullStats stats) {
        this(revision, time, camera, display, lighting, clip, items, stats, null, List.of());
    }

    public DrawList withShadow(@Nullable Shadow cast) {
        return new DrawList(revision, time, camera, display, lighting, clip, items, stats, cast, labels);
    }

    public DrawList withLabels(List<ViewLabel> shown) {
        return new DrawList(revision, time, camera, display, lighting, clip, items, stats, shadow, shown);
    }

    public DrawList withItems(DrawItems same) {
        return new DrawList(revision, time, camera, display, lighting, clip, same, stats, shadow, labels);
    }

    /** The items outside the view that may shade it. */
    public DrawItems shadowCasters() {
        return shadow == null ? NO_CASTERS : shadow.casters();
    }

    /** See {@link Shadow#maps}; empty if the picture has no shadows. */
    public SortedMap<Integer, List<Matrix4dc>> shadowMaps() {
        return shadow == null ? Collections.emptySortedMap() : shadow.maps();
    }
}
