package dev.diorama.thumbnail;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Camera;
import java.util.function.Function;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/** Brings the camera as close as the model's vertices allow, and centres their outline. */
final class Framing {
    /** The outline takes this much of the picture's width or height, whichever it meets first. */
    private static final double FILL = 0.9;

    /** A long lens, which distorts little. */
    private static final Camera.Perspective LENS = new Camera.Perspective(30);

    /** The eye keeps this far from the nearest vertex of a model whose radius is 1. */
    private static final double CLEARANCE = 0.5;

    private static final double SMALLEST_RADIUS = 1e-20;
    private static final double SMALLEST_HEIGHT = 1e-3;
    private static final int CENTRING_STEPS = 4;

    /** Gives the box around what is framed, under a matrix. */
    private final Function<Matrix4dc, @Nullable Aabb> framed;

    private final Matrix4d placement;
    private final Matrix3d cameraAxes;
    private final Matrix4d toCameraAxes;

    private Framing(Function<Matrix4dc, @Nullable Aabb> framed, Aabb bounds, Angle angle) {
        this.framed = framed;
        double radius = bounds.halfSize().toJoml().length();
        // At one size and place, a screw and a town get the same picture.
        placement = new Matrix4d()
                .scaling(radius < SMALLEST_RADIUS ? 1 : 1 / radius)
                .rotate(angle.turn())
                .translate(bounds.center().toJoml().negate());
        cameraAxes =
                Poses.basis(angle.back().negate(new Vector3d()), UpAxis.Y.up().toJoml());
        toCameraAxes = new Matrix4d(cameraAxes.transpose(new Matrix3d())).mul(placement);
    }

    static Shot of(Subject subject, Aabb bounds, Angle angle, ThumbnailOptions options) {
        Framing framing = new Framing(
                options.orbit() == null
                        ? subject::boundsUnder
                        : subject.sweptAbout(bounds.center(), angle.turn().transformInverse(new Vector3d(0, 1, 0)))
                                ::boundsUnder,
                bounds,
                angle);
        double aspect = (double) options.width() / options.height();
        return options.view() == Viewpoint.AUTO ? framing.perspective(aspect) : framing.orthographic(aspect);
    }

    private Shot orthographic(double aspect) {
        Aabb box = requireNonNull(framed.apply(toCameraAxes));
        double height = 2 * Math.max(box.halfSize().y(), box.halfSize().x() / aspect) / FILL;
        return shot(
                new Vector3d(box.center().x(), box.center().y(), box.max().z() + 4 * CLEARANCE),
                new Camera.Orthographic(Math.max(height, SMALLEST_HEIGHT)));
    }

    private Shot perspective(double aspect) {
        double slopeY = FILL * Math.tan(Math.toRadians(LENS.fovYDeg()) / 2);
        Wedge across = wedge(0, slopeY * aspect);
        Wedge upwards = wedge(1, slopeY);
        double distance = Math.max(Math.max(across.distance, upwards.distance), across.nearest + CLEARANCE);
        return shot(new Vector3d(centred(across, distance), centred(upwards, distance), distance), LENS);
    }

    /**
     * The two planes of a given slope that touch the model on either side of one of the camera's axes.
     *
     * @param offset where they meet, along that axis
     * @param distance where they meet, along the camera's z
     * @param nearest the largest z of any vertex
     */
    private record Wedge(int axis, double slope, double offset, double distance, double nearest) {}

    /** An eye at e sees a vertex p if ±(p.x − e.x) ≤ slope · (e.z − p.z): all turns on the largest ±p.x + slope · p.z. */
    private Wedge wedge(int axis, double slope) {
        Matrix4d measures = new Matrix4d()
                .setRow(0, new Vector4d(0, 0, slope, 0).setComponent(axis, 1))
                .setRow(1, new Vector4d(0, 0, slope, 0).setComponent(axis, -1));
        Vec3 largest = requireNonNull(
                        framed.apply(measures.determineProperties().mul(toCameraAxes)))
                .max();
        return new Wedge(
                axis, slope, (largest.x() - largest.y()) / 2, (largest.x() + largest.y()) / (2 * slope), largest.z());
    }

    /** Where there is room to spare, the outline is centred by the narrower wedge whose edge is at the eye. */
    private double centred(Wedge widest, double distance) {
        Wedge wedge = widest;
        for (int step = 0; step < CENTRING_STEPS && wedge.distance != distance; step++) {
            wedge = wedge(wedge.axis, Math.max(1e-6, wedge.slope * wedge.distance / distance));
        }
        return wedge.offset;
    }

    private Shot shot(Vector3d eye, Camera.Lens lens) {
        Vector3d target = new Vector3d(eye.x, eye.y, 0);
        return new Shot(
                Pose.Affine.of(placement),
                Vec3.of(cameraAxes.transform(eye)),
                Vec3.of(cameraAxes.transform(target)),
                lens);
    }
}
