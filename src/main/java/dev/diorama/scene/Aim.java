package dev.diorama.scene;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Light;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Which of a node's axes point ahead and up when it is aimed.
 *
 * @param optical whether it is a camera or a light, which its ancestors' scale does not bend
 */
public record Aim(Vec3 forward, Vec3 up, boolean optical) {
    /** {@code forward} is null for the node's usual front: a camera's or light's own, else glTF's. */
    public static Aim of(Components own, UpAxis upAxis, @Nullable Vec3 forward) {
        Camera camera = own.get(Camera.TYPE);
        boolean optical = camera != null || own.has(Light.TYPE);
        double sign = camera != null && camera.openCvAxes() ? -1 : 1;
        Vec3 ahead = requireNonNullElse(forward, optical ? new Vec3(0, 0, -sign) : upAxis.front());
        Vec3 up = optical ? new Vec3(0, sign, 0) : upAxis.up();
        if (up.toJoml().dot(ahead.toJoml()) != 0) {
            up = optical
                    ? new Vec3(0, 0, sign)
                    : Vec3.of(upAxis.front().toJoml().negate());
        }
        return new Aim(ahead, up, optical);
    }

    /** The world rotation that points the node along a world direction. */
    public Quat along(Vector3dc direction, Vector3dc worldUp) {
        return Poses.aim(forward.toJoml(), up.toJoml(), direction, worldUp);
    }

    /** The local rotation that does so under a parent, whose matrix must be invertible. */
    public Quat along(Vector3dc direction, Vector3dc worldUp, Matrix4dc parentWorld, Quat parentRotation) {
        if (optical) {
            return Quat.of(parentRotation
                    .toJoml()
                    .conjugate()
                    .mul(along(direction, worldUp).toJoml()));
        }
        Matrix4d toParent = parentWorld.invertAffine(new Matrix4d());
        return along(
                toParent.transformDirection(direction, new Vector3d()),
                toParent.transformDirection(worldUp, new Vector3d()));
    }
}
