package dev.diorama.view.camera;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Camera;
import org.joml.Matrix4d;
import org.joml.Vector3d;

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

    /** OpenGL's projection: clip z runs from −1 at {@code near} to 1 at {@code far}. */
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
