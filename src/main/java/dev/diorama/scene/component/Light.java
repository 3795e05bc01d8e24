package dev.diorama.scene.component;

import dev.diorama.material.Color;
import org.jspecify.annotations.Nullable;

/**
 * A node's light, in glTF's terms. Directional and spot lights shine down the node's −Z.
 *
 * @param intensity lux for a directional light, otherwise candela
 * @param range the distance at which the light has faded to nothing; null for no end
 * @param innerConeDeg a spot's angle from its axis at which it starts to fade
 * @param outerConeDeg a spot's angle from its axis at which it ends
 */
public record Light(
        Type type,
        Color color,
        double intensity,
        @Nullable Double range,
        double innerConeDeg,
        double outerConeDeg,
        Scope scope) {
    public static final ComponentType<Light> TYPE = ComponentType.of("light", ComponentType.Trait.INDEXED);

    public Light(
            Type type,
            Color color,
            double intensity,
            @Nullable Double range,
            double innerConeDeg,
            double outerConeDeg) {
        this(type, color, intensity, range, innerConeDeg, outerConeDeg, Scope.SCENE);
    }

    /** What the light shines on: everything, or the subtree of its node's parent. */
    public enum Scope {
        SCENE,
        PARENT
    }

    /** How the light spreads. */
    public enum Type {
        DIRECTIONAL,
        POINT,
        SPOT
    }
}
