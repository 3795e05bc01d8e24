package dev.diorama.scene.component;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.material.Color;
import dev.diorama.material.environment.Environment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a scene that shape its picture.
 *
 * @param shadows whether the main directional light, and spot and point lights, cast them
 * @param environment null for the built-in studio
 * @param environmentIntensity null for a strength that suits the scene's lights
 * @param occlusion whether views leave out what opaque surfaces hide, unless they say otherwise
 */
public record Display(
        UpAxis up,
        Background background,
        ToneMapping toneMapping,
        double exposure,
        boolean shadows,
        @Nullable AssetEnvironment environment,
        @Nullable Double environmentIntensity,
        boolean occlusion) {
    public static final Display DEFAULT = new Display(UpAxis.Y, Background.DEFAULT.color(), ToneMapping.NEUTRAL, 1);

    /** How lit colours above 1 are brought into range: by Khronos PBR Neutral, or by clipping. */
    public enum ToneMapping {
        NEUTRAL,
        NONE
    }

    /**
     * An uploaded environment, pinned to the content that it had when the scene named it.
     *
     * @param light null in a scene's summary, which is never drawn
     */
    public record AssetEnvironment(
            String asset, String hash, @Nullable Environment light) {
        public Components.Placement pin() {
            return new Components.Placement(asset, hash);
        }
    }

    /** In the built-in studio, with no shadows. */
    public Display(UpAxis up, Color background, ToneMapping toneMapping, double exposure) {
        this(up, Background.of(background), toneMapping, exposure, false, null, null, false);
    }

    /** The light from all around. */
    public Environment surroundings() {
        return environment == null ? Environment.studio() : Objects.requireNonNull(environment.light());
    }

    public Display withBackground(Background other) {
        return new Display(up, other, toneMapping, exposure, shadows, environment, environmentIntensity, occlusion);
    }

    public Display withShadows(boolean on) {
        return new Display(up, background, toneMapping, exposure, on, environment, environmentIntensity, occlusion);
    }
}
