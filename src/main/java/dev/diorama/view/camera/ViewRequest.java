package dev.diorama.view.camera;

import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Background;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A view as a caller asks for it. What is null is decided from the scene.
 *
 * @param camera the id of a camera node to look through; it excludes {@code eye}, {@code target}, {@code up},
 *     {@code lens} and {@code frame}
 * @param frame the id of the node to frame, if not the whole scene
 * @param maxItems the most items to list; the largest on screen are kept
 */
public record ViewRequest(
        @Nullable String camera,
        @Nullable Vec3 eye,
        @Nullable Vec3 target,
        @Nullable Vec3 up,
        Camera.@Nullable Lens lens,
        @Nullable String frame,
        @Nullable Double near,
        @Nullable Double far,
        @Nullable Integer width,
        @Nullable Integer height,
        @Nullable Background background,
        @Nullable Integer maxItems,
        List<Plane> clip,
        CullOptions cullOptions,
        Selection selection) {
    /** The most clip planes that the shaders take. */
    public static final int MAX_CLIP_PLANES = 8;

    /** A view with no clip plane, thinned as the scene asks. */
    public ViewRequest(
            @Nullable String camera,
            @Nullable Vec3 eye,
            @Nullable Vec3 target,
            @Nullable Vec3 up,
            Camera.@Nullable Lens lens,
            @Nullable String frame,
            @Nullable Double near,
            @Nullable Double far,
            @Nullable Integer width,
            @Nullable Integer height,
            @Nullable Color background,
            @Nullable Integer maxItems) {
        this(
                camera,
                eye,
                target,
                up,
                lens,
                frame,
                near,
                far,
                width,
                height,
                background == null ? null : Background.of(background),
                maxItems,
                List.of(),
                CullOptions.DEFAULT,
                Selection.SHOWN);
    }

    /** Whether the scene's geometry decides where the camera stands or looks. */
    public boolean dependsOnBounds() {
        return camera == null && (eye == null || target == null);
    }

    /** This view, held where {@code placed} stands, whatever the scene does next. */
    public ViewRequest pinnedTo(ViewCamera placed) {
        return new ViewRequest(
                null,
                placed.eye(),
                placed.target(),
                placed.up(),
                lens,
                null,
                near,
                far,
                width,
                height,
                background,
                maxItems,
                clip,
                cullOptions,
                selection);
    }

    /** What counts for this view. Its camera, if it has one, must exist. */
    public Selection.Filter filterIn(SceneGraph graph, SpatialIndex index) {
        Selection.Filter filter = selection.in(graph, index);
        return camera == null ? filter : filter.through(graph.find(camera));
    }

    public ViewRequest with(CullOptions other) {
        return new ViewRequest(
                camera,
                eye,
                target,
                up,
                lens,
                frame,
                near,
                far,
                width,
                height,
                background,
                maxItems,
                clip,
                other,
                selection);
    }

    /** This view as a sensor has it, with no helper and no collision geometry. */
    public ViewRequest sensed() {
        return new ViewRequest(
                camera,
                eye,
                target,
                up,
                lens,
                frame,
                near,
                far,
                width,
                height,
                background,
                maxItems,
                clip,
                cullOptions,
                selection.withRoles(Role.SENSED));
    }
}
