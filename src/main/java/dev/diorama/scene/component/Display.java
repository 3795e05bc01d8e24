package dev.diorama.scene.component;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import dev.diorama.material.environment.Environment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a scene, apart from its clock.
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
        boolean occlusion,
        Physics physics) {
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

    /**
     * How the scene's rigid bodies move.
     *
     * @param gravity null for the Earth's, against the up axis
     * @param running whether they move with the clock
     */
    public record Physics(@Nullable Vec3 gravity, boolean running) {
        public static final Physics DEFAULT = new Physics(null, false);
        public static final double EARTH_GRAVITY = 9.81;
        public static final double STRONGEST_GRAVITY = 1000;

        public Vec3 gravity(UpAxis up) {
            return gravity != null ? gravity : up.fromYUp(0, -EARTH_GRAVITY, 0);
        }
    }

    /** In the built-in studio, with no shadows. */
    public Display(UpAxis up, Color background, ToneMapping toneMapping, double exposure) {
        this(up, Background.of(background), toneMapping, exposure, false, null, null, false);
    }

    /** With the usual physics. */
    public Display(
            UpAxis up,
            Background background,
            ToneMapping toneMapping,
            double exposure,
            boolean shadows,
            @Nullable AssetEnvironment environment,
            @Nullable Double environmentIntensity,
            boolean occlusion) {
        this(
                up,
                background,
                toneMapping,
                exposure,
                shadows,
                environment,
                environmentIntensity,
                occlusion,
                Physics.DEFAULT);
    }

    /** The light from all around. */
    public Environment surroundings() {
        return environment == null ? Environment.studio() : Objects.requireNonNull(environment.light());
    }

    public Display withBackground(Background other) {
        return new Display(
                up, other, toneMapping, exposure, shadows, environment, environmentIntensity, occlusion, physics);
    }

    public Display withShadows(boolean on) {
        return new Display(
                up, background, toneMapping, exposure, on, environment, environmentIntensity, occlusion, physics);
    }

    public Display withPhysics(Physics other) {
        return new Display(
                up, background, toneMapping, exposure, shadows, environment, environmentIntensity, occlusion, other);
    }

    public Vec3 gravity() {
        return physics.gravity(up);
    }
}
