package dev.diorama.web.wire.node;

import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bounding volume in an answer. It has the fields of its type. */
record VolumeJson(
        String type,
        Vec3 center,
        @Nullable Vec3 halfSize,
        @Nullable Double radius,
        @Nullable List<Vec3> halfAxes) {
    static @Nullable VolumeJson of(@Nullable Volume volume) {
        if (volume instanceof Volume.Box box) {
            return new VolumeJson("box", box.center(), box.halfSize(), null, null);
        }
        if (volume instanceof Volume.Sphere sphere) {
            return new VolumeJson("sphere", sphere.center(), null, sphere.radius(), null);
        }
        return volume instanceof Volume.Oriented box
                ? new VolumeJson("obb", box.center(), null, null, box.halfAxes())
                : null;
    }
}
