package dev.diorama.view;

import dev.diorama.geometry.UpAxis;
import dev.diorama.geometry.Vec3;
import dev.diorama.material.Color;
import dev.diorama.scene.Light;
import java.util.List;

/** The lights of a scene that has none: a key, a fill and a rim, fixed to the world. */
final class DefaultLighting {
    /** The sky is dimmed when a scene brings its own lights, so that they set the mood. */
    static final double AMBIENT_WITH_OWN_LIGHTS = 0.15;

    private static final Lighting Y_UP = rig(UpAxis.Y);
    private static final Lighting Z_UP = rig(UpAxis.Z);

    private DefaultLighting() {}

    static Lighting of(UpAxis up) {
        return up == UpAxis.Y ? Y_UP : Z_UP;
    }

    private static Lighting rig(UpAxis up) {
        return new Lighting(
                List.of(
                        from(up.fromYUp(-0.3, 0.8, 0.6), 2.0),
                        from(up.fromYUp(0.9, 0.2, 0.1), 0.5),
                        from(up.fromYUp(-0.3, 0.3, -0.9), 0.7)),
                0.6);
    }

    private static ViewLight from(Vec3 source, double intensity) {
        Light light = new Light(Light.Type.DIRECTIONAL, Color.WHITE, intensity, null, 0, 0);
        return new ViewLight(
                null, light, Vec3.ZERO, Vec3.of(source.toJoml().normalize().negate()));
    }
}
