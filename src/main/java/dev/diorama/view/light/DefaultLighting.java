package dev.diorama.view.light;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Light;
import dev.diorama.view.list.Lighting;
import dev.diorama.view.list.ViewLight;
import java.util.List;

/** The light of a scene that has none: a key over the studio, fixed to the world. A chosen environment gets a key only for shadows. */
public final class DefaultLighting {
    /** The studio is dimmed when a scene brings its own lights, so that they set the mood. */
    static final double AMBIENT_WITH_OWN_LIGHTS = 0.15;

    private DefaultLighting() {}

    public static Lighting of(Display display) {
        // Seen from the default camera, a box has three clearly different faces, and no light glares on its top.
        Vec3 key = display.up().fromYUp(-0.3, 0.75, 0.65);
        if (display.shadows()) {
            // A shadow is only as deep as the key's share of the light.
            return new Lighting(List.of(from(key, 2.2)), 0.55);
        }
        return new Lighting(display.environment() == null ? List.of(from(key, 1)) : List.of(), 1);
    }

    private static ViewLight from(Vec3 source, double intensity) {
        Light light = new Light(Light.Type.DIRECTIONAL, Color.WHITE, intensity, null, 0, 0);
        return new ViewLight(
                null, light, Vec3.ZERO, Vec3.of(source.toJoml().normalize().negate()));
    }
}
