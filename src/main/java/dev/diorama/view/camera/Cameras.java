package dev.diorama.view.camera;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Role;
import dev.diorama.view.cull.DepthRange;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Places the camera of a view. A depth range that is left open is fitted later, by {@link DepthRange}. */
public final class Cameras {
    private static final int DEFAULT_SIDE = 512;
    /** Framed geometry fills at most this much of the picture's width and height. */
    private static final double FILL = 0.85;

    private static final Aabb WHEN_EMPTY = new Aabb(new Vec3(-1, -1, -1), Vec3.ONE);

    private Cameras() {}

    public static ViewCamera place(SceneGraph graph, double time, ViewRequest view) {
        ViewCamera camera = view.camera() != null ? ofNode(graph, time, view.camera(), view) : free(graph, time, view);
        if (camera.near() >= camera.far()) {
            throw Refusal.invalid("near (" + camera.near() + ") must be less than far (" + camera.far() + ").");
        }
        if (camera.near() <= 0 && !camera.isOrthographic()) {
            throw Refusal.invalid("near must be more than 0 in a perspective view.");
        }
        return camera;
    }

    /** The bounds that a view frames, or null while there is nothing to frame. Helpers count, so that a capture is framed as a picture is. */
    public static @Nullable Aabb framedBounds(SceneGraph graph, double time, ViewRequest view) {
        SpatialIndex index = graph.at(time);
        Selection framed =
                view.selection().withRoles(view.selection().roles().contains(Role.COLLISION) ? Role.ALL : Role.SHOWN);
        return index.visibleBounds(
                view.frame() == null ? SceneGraph.ROOT : existing(graph, view.frame(), "frame"),
                framed.in(graph, index)::takesGeometry);
    }

    private static ViewCamera ofNode(SceneGraph graph, double time, String id, ViewRequest view) {
        int node = existing(graph, id, "look through");
        Camera camera = graph.components(node).get(Camera.TYPE);
        if (camera == null) {
            throw Refusal.invalid("Node " + Refusal.quote(id) + " has no camera to look through.");
        }
        Matrix3d axes = new Matrix3d().set(graph.at(time).worldRotation(node).toJoml());
        if (camera.openCvAxes()) {
            axes.scale(1, -1, -1);
        }
        Vec3 eye = graph.at(time).worldPosition(node);
        return assemble(eye, eye, axes, camera, view);
    }

    private static ViewCamera free(SceneGraph graph, double time, ViewRequest view) {
        UpAxis upAxis = graph.display().up();
        Camera camera = new Camera(requireNonNullElse(view.lens(), Camera.Perspective.DEFAULT), null, null, false);
        Vector3d up = requireNonNullElse(view.up(), upAxis.up()).toJoml();
        Aabb bounds =
                view.dependsOnBounds() ? requireNonNullElse(framedBounds(graph, time, view), WHEN_EMPTY) : WHEN_EMPTY;
        Vec3 target = requireNonNullElse(view.target(), bounds.center());
        Vector3d usualForward = upAxis.fromYUp(-0.6, -0.55, -1).toJoml();
        Vec3 eye = view.eye();
        if (eye != null) {
            Vector3d forward =
                    eye.equals(target) ? usualForward : target.toJoml().sub(eye.toJoml());
            return assemble(eye, target, Poses.basis(forward, up), camera, view);
        }
        Matrix3d axes = Poses.basis(usualForward, up);
        ViewCamera atTarget = assemble(target, target, axes, camera, view);
        Vector3d stepBack = atTarget.back().toJoml().mul(distanceToFit(bounds, atTarget));
        return assemble(Vec3.of(stepBack.add(target.toJoml())), target, axes, camera, view);
    }

    /** How far a camera at the target must step back to see all corners of the box, with a margin. */
    private static double distanceToFit(Aabb bounds, ViewCamera atTarget) {
        Window window = Window.of(atTarget.lens(), atTarget.width(), atTarget.height());
        double radius = bounds.halfSize().toJoml().length();
        // A lone point has no size to go by.
        double clearance = radius > 0 ? radius / 4 : 1;
        double distance = clearance;
        for (int i = 0; i < 8; i++) {
            Vector3d corner = bounds.corner(i).sub(atTarget.target().toJoml());
            double across = Math.abs(corner.dot(atTarget.right().toJoml())) / window.right();
            double upwards = Math.abs(corner.dot(atTarget.up().toJoml())) / window.top();
            double room = atTarget.isOrthographic() ? 4 * clearance : Math.max(across, upwards) / FILL;
            distance = Math.max(distance, corner.dot(atTarget.back().toJoml()) + Math.max(room, clearance));
        }
        return distance;
    }

    private static ViewCamera assemble(Vec3 eye, Vec3 target, Matrix3d axes, Camera camera, ViewRequest view) {
        int width = requireNonNullElse(view.width(), DEFAULT_SIDE);
        int height = requireNonNullElse(view.height(), DEFAULT_SIDE);
        if (camera.lens() instanceof Camera.Intrinsics own) {
            // With one side given, the other follows, so that pixels keep their shape.
            width = requireNonNullElse(view.width(), scaled(own.width(), view.height(), own.height()));
            height = requireNonNullElse(view.height(), scaled(own.height(), view.width(), own.width()));
        }
        return new ViewCamera(
                eye,
                target,
                Vec3.of(axes.getColumn(0, new Vector3d())),
                Vec3.of(axes.getColumn(1, new Vector3d())),
                Vec3.of(axes.getColumn(2, new Vector3d())),
                camera.lens(),
                requireNonNullElse(view.near(), requireNonNullElse(camera.near(), ViewCamera.OPEN_NEAR)),
                requireNonNullElse(view.far(), requireNonNullElse(camera.far(), Double.POSITIVE_INFINITY)),
                width,
                height);
    }

    private static int scaled(int side, @Nullable Integer otherSideWanted, int otherSide) {
        return otherSideWanted == null
                ? side
                : (int) Math.max(1, Math.rint((double) side * otherSideWanted / otherSide));
    }

    private static int existing(SceneGraph graph, String id, String purpose) {
        int node = graph.find(id);
        if (node == SceneGraph.NONE) {
            throw Refusal.missing("There is no node " + Refusal.quote(id) + " to " + purpose + ".");
        }
        return node;
    }
}
