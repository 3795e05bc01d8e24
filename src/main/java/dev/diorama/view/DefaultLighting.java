package dev.diorama.view;

import dev.diorama.geometry.UpAxis;
import dev.diorama.geometry.Vec3;
import dev.diorama.material.Color;
import dev.diorama.scene.Light;
import java.util.List;

/** The light of a scene that has none: a key over the studio, fixed to the world. */
final class DefaultLighting {
    /** The studio is dimmed when a scene brings its own lights, so that they set the mood. */
    static final double AMBIENT_WITH_OWN_LIGHTS = 0.15;

    private static final Lighting Y_UP = rig(UpAxis.Y);
    private static final Lighting Z_UP = rig(UpAxis.Z);

    private DefaultLighting() {}

    static Lighting of(UpAxis up) {
        return up == UpAxis.Y ? Y_UP : Z_UP;
    }

    private static Lighting rig(UpAxis up) {
        // Seen from the default camera, a box has three clearly different faces, and no light glares on its top.
        return new Lighting(List.of(from(up.fromYUp(-0.3, 0.75, 0.65), 1.0)), 1);
    }

    private static ViewLight from(Vec3 source, double intensity) {
        Light light = new Light(Light.Type.DIRECTIONAL, Color.WHITE, intensity, null, 0, 0);
        return new ViewLight(
                null, light, Vec3.ZERO, Vec3.of(source.toJoml().normalize().negate()));
    }
}
