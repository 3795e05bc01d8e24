package dev.diorama.web.wire.sensor;

import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Where a camera or a lidar is in the world. */
record SensorPose(Matrix4dc matrix, Vec3 position, Quat rotation) {
    static SensorPose of(Matrix4dc toWorld) {
        return new SensorPose(
                toWorld,
                Vec3.of(toWorld.getTranslation(new Vector3d())),
                Quat.of(toWorld.getNormalizedRotation(new Quaterniond())));
    }
}
