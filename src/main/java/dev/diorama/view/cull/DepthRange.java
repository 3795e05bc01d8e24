package dev.diorama.view.cull;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.Window;
import dev.diorama.view.list.DrawItems;

/** Fits the near and far planes to what is in view, so that the depth buffer's bits go where they are needed. */
public final class DepthRange {
    /** For a box around the eye, whose surface may be anywhere: near is this share of far, up to 5 mm. */
    private static final double NEAR_SHARE_INSIDE = 1e-4;

    public static final double LARGEST_NEAR_INSIDE = 0.005;
    private static final double SMALLEST_NEAR_SHARE = 1e-12;
    /** The planes move in steps of a quarter octave, so that small moves leave the projection as it is. */
    private static final double STEPS_PER_OCTAVE = 4;

    private final ViewCamera camera;
    private final double cosine;
    private final double[] eye;
    private final double[] box = new double[Boxes.STRIDE];

    // Of the items that were included.
    double nearest = Double.POSITIVE_INFINITY;
    double farthest;
    boolean eyeInsideABox;

    DepthRange(ViewCamera camera) {
        this.camera = camera;
        this.cosine = cosineOfWidestRay(camera);
        this.eye = Boxes.of(camera.eye(), camera.eye());
    }

    /** Replaces an open near and an infinite far; a plane that was asked for stays. */
    public static ViewCamera fit(ViewCamera camera, DrawItems items) {
        DepthRange range = new DepthRange(camera);
        for (int item = 0; range.isOpen() && item < items.size(); item++) {
            range.include(items, item);
        }
        return range.fitted(items.size() == 0);
    }

    boolean isOpen() {
        return camera.near() == ViewCamera.OPEN_NEAR || Double.isInfinite(camera.far());
    }

    void clear() {
        nearest = Double.POSITIVE_INFINITY;
        farthest = 0;
        eyeInsideABox = false;
    }

    void include(DrawItems items, int item) {
        items.box(item, box);
        double center = camera.depthOf((box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2);
        double reach = reachAlong(camera.back(), box);
        // What is seen of a floor that runs on under the camera is no nearer than the floor is to the eye.
        double closest = Math.max(center - reach, Math.sqrt(Boxes.squaredGap(eye, 0, box, 0)) * cosine);
        eyeInsideABox |= closest == 0;
        nearest = closest > 0 ? Math.min(nearest, closest) : nearest;
        // Nor may a listed box end up wholly before the near plane.
        nearest = center + reach > 0 ? Math.min(nearest, center + reach) : nearest;
        farthest = Math.max(farthest, center + reach);
    }

    /** The camera with its open planes around all that was included. */
    ViewCamera fitted(boolean isEmpty) {
        if (!isOpen()) {
            return camera;
        }
        boolean fitNear = camera.near() == ViewCamera.OPEN_NEAR;
        boolean fitFar = Double.isInfinite(camera.far());
        double far = camera.far();
        if (fitFar) {
            far = step(Math.max(farthest > 0 ? farthest * 1.01 : 1000, camera.near() * 2), true);
        }
        if (!fitNear) {
            return camera.withDepthRange(camera.near(), far);
        }
        if (eyeInsideABox && camera.isOrthographic()) {
            return camera.withDepthRange(0, far);
        }
        double first = eyeInsideABox || isEmpty
                ? Math.min(nearest, Math.min(far * NEAR_SHARE_INSIDE, LARGEST_NEAR_INSIDE))
                : nearest;
        double near = Math.max(Math.min(first, far) * 0.99, far * SMALLEST_NEAR_SHARE);
        return camera.withDepthRange(step(near, false), far);
    }

    private static double cosineOfWidestRay(ViewCamera camera) {
        if (camera.isOrthographic()) {
            return 0;
        }
        Window window = Window.of(camera.lens(), camera.width(), camera.height());
        double x = Math.max(Math.abs(window.left()), Math.abs(window.right()));
        double y = Math.max(Math.abs(window.bottom()), Math.abs(window.top()));
        return 1 / Math.sqrt(1 + x * x + y * y);
    }

    private static double reachAlong(Vec3 axis, double[] box) {
        return (Math.abs(axis.x()) * (box[3] - box[0])
                        + Math.abs(axis.y()) * (box[4] - box[1])
                        + Math.abs(axis.z()) * (box[5] - box[2]))
                / 2;
    }

    private static double step(double depth, boolean outwards) {
        double steps = Math.log(depth) / Math.log(2) * STEPS_PER_OCTAVE;
        return Math.pow(2, (outwards ? Math.ceil(steps) : Math.floor(steps)) / STEPS_PER_OCTAVE);
    }
}
