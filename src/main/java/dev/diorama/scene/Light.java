package dev.diorama.scene;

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
        Type type, Color color, double intensity, @Nullable Double range, double innerConeDeg, double outerConeDeg) {

    /** How the light spreads. */
    public enum Type {
        DIRECTIONAL,
        POINT,
        SPOT
    }
}
