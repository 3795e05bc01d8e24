package dev.diorama.scene.component;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.optics.Distortion;
import dev.diorama.geometry.optics.LensField;
import dev.diorama.material.MaterialOverride;
import org.jspecify.annotations.Nullable;

/**
 * A node's camera. It looks down −Z with +Y up, or with {@code openCvAxes} down +Z with +Y down.
 *
 * @param near null to fit what is in view
 * @param far null to fit what is in view
 */
public record Camera(
        Lens lens,
        @Nullable Double near,
        @Nullable Double far,
        boolean openCvAxes,
        @Nullable Frustum frustum) {
    public static final ComponentType<Camera> TYPE = ComponentType.of("camera");

    public Camera(Lens lens, @Nullable Double near, @Nullable Double far, boolean openCvAxes) {
        this(lens, near, far, openCvAxes, null);
    }

    /**
     * A helper that shows where the camera looks.
     *
     * @param texture as a codec reads it, it has no image yet, and an empty hash if it is to be the newest
     */
    public record Frustum(double depth, MaterialOverride.@Nullable AssetImage texture) {}

    /** It must have a frustum. */
    Camera showing(MaterialOverride.AssetImage image) {
        return new Camera(
                lens, near, far, openCvAxes, new Frustum(requireNonNull(frustum).depth(), image));
    }

    /** The kind of projection. */
    public sealed interface Lens {
        /** Null if straight lines stay straight. */
        default @Nullable LensField bending() {
            return null;
        }
    }

    /** A symmetric perspective, by its full vertical angle. */
    public record Perspective(double fovYDeg) implements Lens {
        public static final Perspective DEFAULT = new Perspective(50);
    }

    /** A parallel projection, by the height in metres that it shows. */
    public record Orthographic(double height) implements Lens {}

    /**
     * A camera as OpenCV describes it: in pixels, with integer coordinates at pixel centres.
     *
     * @param field what it sees through its distortion; null if it was given none
     */
    public record Intrinsics(
            double fx,
            double fy,
            double cx,
            double cy,
            int width,
            int height,
            @Nullable LensField field) implements Lens {
        public Intrinsics(double fx, double fy, double cx, double cy, int width, int height) {
            this(fx, fy, cx, cy, width, height, null);
        }

        public Intrinsics with(@Nullable Distortion distortion) {
            return new Intrinsics(
                    fx, fy, cx, cy, width, height, distortion == null ? null : LensField.of(distortion, edges()));
        }

        public @Nullable Distortion distortion() {
            return field == null ? null : field.distortion();
        }

        /** Those of the picture, on the plane z = 1. Pixel centres are whole numbers, so it starts at −0.5. */
        public LensField.Edges edges() {
            return new LensField.Edges(
                    (-0.5 - cx) / fx, (width - 0.5 - cx) / fx, (-0.5 - cy) / fy, (height - 0.5 - cy) / fy);
        }

        @Override
        public @Nullable LensField bending() {
            return field == null || field.distortion().isNone() ? null : field;
        }
    }
}
