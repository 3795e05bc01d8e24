package dev.diorama.scene.component;

import org.jspecify.annotations.Nullable;

/**
 * A node's camera. It looks down −Z with +Y up, or with {@code openCvAxes} down +Z with +Y down.
 *
 * @param near null to fit what is in view
 * @param far null to fit what is in view
 */
public record Camera(
        Lens lens, @Nullable Double near, @Nullable Double far, boolean openCvAxes) {
    public static final ComponentType<Camera> TYPE = ComponentType.of("camera");

    /** The kind of projection. */
    public sealed interface Lens {}

    /** A symmetric perspective, by its full vertical angle. */
    public record Perspective(double fovYDeg) implements Lens {
        public static final Perspective DEFAULT = new Perspective(50);
    }

    /** A parallel projection, by the height in metres that it shows. */
    public record Orthographic(double height) implements Lens {}

    /** A pinhole camera as OpenCV describes it: in pixels, with integer coordinates at pixel centres. */
    public record Intrinsics(double fx, double fy, double cx, double cy, int width, int height) implements Lens {}
}
