package dev.diorama.view.camera;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.optics.LensField;
import dev.diorama.scene.component.Camera;
import org.joml.Matrix4d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The camera of one picture, with everything decided. {@code right}, {@code up} and {@code back} are its unit axes in
 * the world: it looks against {@code back}.
 *
 * @param target a point on the optical axis, for a viewer to orbit around
 */
public record ViewCamera(
        Vec3 eye,
        Vec3 target,
        Vec3 right,
        Vec3 up,
        Vec3 back,
        Camera.Lens lens,
        double near,
        double far,
        int width,
        int height) {

    /** Stands for a near plane that is yet to be fitted, as infinity does for a far one. It culls as 0 would. */
    public static final double OPEN_NEAR = Double.MIN_NORMAL;

    /** Of a pinhole picture to a distorted one. Its nearest pixel is then within a quarter of a pixel of any ray. */
    private static final int SHARPNESS = 2;

    public boolean isOrthographic() {
        return lens instanceof Camera.Orthographic;
    }

    /** The view matrix for coordinates that are relative to {@code origin}; {@link Vec3#ZERO} gives the world's. */
    public Matrix4d view(Vec3 origin) {
        Vector3d offset = origin.toJoml().sub(eye.toJoml());
        return new Matrix4d(
                right.x(),
                up.x(),
                back.x(),
                0,
                right.y(),
                up.y(),
                back.y(),
                0,
                right.z(),
                up.z(),
                back.z(),
                0,
                offset.dot(right.toJoml()),
                offset.dot(up.toJoml()),
                offset.dot(back.toJoml()),
                1);
    }

    /** Of what the device draws: the picture, or with distortion a wider and sharper pinhole picture to make it of. */
    public int drawnWidth() {
        Window window = Window.of(lens, width, height);
        return lens.bending() == null
                ? width
                : (int) Math.ceil((window.right() - window.left()) / pixelWidth() * pixelRatio());
    }

    public int drawnHeight() {
        Window window = Window.of(lens, width, height);
        return lens.bending() == null
                ? height
                : (int) Math.ceil((window.top() - window.bottom()) / pixelHeight() * pixelRatio());
    }

    /** How many drawn pixels a pixel on the optical axis is wide. */
    public double pixelRatio() {
        LensField field = lens.bending();
        return field == null ? 1 : SHARPNESS * field.magnification();
    }

    /** Of a pixel on the optical axis, in the units of a {@link Window}. */
    public double pixelWidth() {
        return lens instanceof Camera.Intrinsics k ? k.width() / k.fx() / width : pixelHeight();
    }

    public double pixelHeight() {
        return lens instanceof Camera.Intrinsics k
                ? k.height() / k.fy() / height
                : 2 * Window.of(lens, width, height).top() / height;
    }

    /**
     * Where in the {@link Window} the ray through a pixel is, or null if the lens sends none there. Whole numbers are the
     * centres of pixels, counted from the top left.
     */
    public @Nullable Vector2d rayThrough(double x, double y) {
        Vector2d shown = new Vector2d((x + 0.5) * pixelWidth(), (y + 0.5) * pixelHeight()).add(topLeft());
        Vector2d ray = new Vector2d(shown);
        LensField field = lens.bending();
        return field == null || field.undistort(shown.x, shown.y, ray) ? ray.mul(1, -1) : null;
    }

    /** Where a point before the eye is shown, as {@link #rayThrough} counts; null if it is beyond the lens's reach. */
    public @Nullable Vector2d pixelOf(Vec3 point) {
        Vector3d offset = point.toJoml().sub(eye.toJoml());
        Vector2d shown = new Vector2d(offset.dot(right.toJoml()), -offset.dot(up.toJoml()))
                .div(isOrthographic() ? 1 : -offset.dot(back.toJoml()));
        LensField field = lens.bending();
        return field == null || field.distort(shown)
                ? shown.sub(topLeft()).div(pixelWidth(), pixelHeight()).sub(0.5, 0.5)
                : null;
    }

    /** The picture's corner, with y downwards. */
    private Vector2d topLeft() {
        return lens instanceof Camera.Intrinsics k
                ? new Vector2d(k.edges().left(), k.edges().top())
                : new Vector2d(pixelWidth() * width, pixelHeight() * height).div(-2);
    }

    /** OpenGL's projection of what is drawn: clip z runs from −1 at {@code near} to 1 at {@code far}. */
    public Matrix4d projection() {
        Window w = Window.of(lens, width, height);
        return isOrthographic()
                ? new Matrix4d().setOrtho(w.left(), w.right(), w.bottom(), w.top(), near, far)
                : new Matrix4d()
                        .setFrustum(w.left() * near, w.right() * near, w.bottom() * near, w.top() * near, near, far);
    }

    /** How far a point lies in front of the eye, along the optical axis. */
    public double depthOf(double x, double y, double z) {
        return (eye.x() - x) * back.x() + (eye.y() - y) * back.y() + (eye.z() - z) * back.z();
    }

    /** One of the picture's four corners, from 0 to 3, in the world at a depth. */
    public Vector3d corner(int corner, double depth) {
        Window window = Window.of(lens, width, height);
        double spread = isOrthographic() ? 1 : depth;
        return eye.toJoml()
                .fma(spread * (corner % 2 == 0 ? window.left() : window.right()), right.toJoml())
                .fma(spread * (corner < 2 ? window.bottom() : window.top()), up.toJoml())
                .fma(-depth, back.toJoml());
    }

    public ViewCamera withDepthRange(double newNear, double newFar) {
        return new ViewCamera(eye, target, right, up, back, lens, newNear, newFar, width, height);
    }

    public ViewCamera withTargetAt(double depth) {
        Vec3 ahead = Vec3.of(eye.toJoml().fma(-depth, back.toJoml()));
        return new ViewCamera(eye, ahead, right, up, back, lens, near, far, width, height);
    }
}
