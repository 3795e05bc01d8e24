package dev.diorama.thumbnail;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.render.pass.Encoding;
import dev.diorama.scene.component.Background;
import dev.diorama.scene.component.Display;
import java.util.Locale;
import java.util.Objects;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * What a caller may choose about a thumbnail.
 *
 * @param orbit null for the side that {@code view} names
 * @param up the direction in the file that is to point up; null for the axis that the file says is up, or else Y
 * @param shadow whether the model stands on a soft shadow
 * @param variant the name of one of the model's sets of materials
 * @param environment null for the built-in studio
 */
public record ThumbnailOptions(
        int width,
        int height,
        Background background,
        Viewpoint view,
        @Nullable Orbit orbit,
        @Nullable Vec3 up,
        boolean shadow,
        @Nullable String variant,
        Display.@Nullable AssetEnvironment environment,
        Encoding encoding) {
    public static final ThumbnailOptions DEFAULT = new ThumbnailOptions(
            512, 512, Background.DEFAULT, Viewpoint.AUTO, null, null, false, null, null, Encoding.PNG);

    /** Where the eye is: round from the front towards the right, and above the level. */
    public record Orbit(double azimuthDeg, double elevationDeg) {
        static final Orbit USUAL = new Orbit(32, 24);

        public Orbit {
            if (!(Math.abs(elevationDeg) <= 90) || !Double.isFinite(azimuthDeg)) {
                throw Refusal.invalid("The elevation must be from -90 to 90 degrees, and the azimuth a number.");
            }
        }

        /** Null if neither is given. */
        public static @Nullable Orbit of(@Nullable Double azimuthDeg, @Nullable Double elevationDeg) {
            return azimuthDeg == null && elevationDeg == null
                    ? null
                    : new Orbit(
                            Objects.requireNonNullElse(azimuthDeg, USUAL.azimuthDeg),
                            Objects.requireNonNullElse(elevationDeg, USUAL.elevationDeg));
        }
    }

    public ThumbnailOptions {
        if (orbit != null && view != Viewpoint.AUTO) {
            throw Refusal.invalid("Give either a named view, or an azimuth and an elevation.");
        }
    }

    /** The direction that a name such as {@code z} or {@code -y} stands for. */
    public static Vec3 axis(String name) {
        String plain = name.strip().toLowerCase(Locale.ROOT);
        if (!plain.matches("[+-]?[xyz]")) {
            throw Refusal.invalid(Refusal.quote(name) + " is not an axis; up is x, y, z, -x, -y or -z.");
        }
        int component = plain.charAt(plain.length() - 1) - 'x';
        return Vec3.of(new Vector3d().setComponent(component, plain.startsWith("-") ? -1 : 1));
    }
}
