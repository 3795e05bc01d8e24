package dev.diorama.codec.component;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Camera;
import dev.diorama.view.camera.ViewCamera;
import org.jspecify.annotations.Nullable;

/** A camera in an answer: a node's as it was written, or a view's with all decided. */
public record CameraJson(
        @Nullable Vec3 eye,
        @Nullable Vec3 target,
        @Nullable Vec3 up,
        @Nullable Double fovYDeg,
        @Nullable Double orthoHeight,
        @Nullable Intrinsics intrinsics,
        @Nullable Double near,
        @Nullable Double far,
        @Nullable String axes,
        @Nullable Integer width,
        @Nullable Integer height) {

    public record Intrinsics(double fx, double fy, double cx, double cy, int width, int height) {}

    static CameraJson of(Camera camera) {
        Camera.Lens lens = camera.lens();
        String axes = camera.openCvAxes() ? "opencv" : null;
        return new CameraJson(
                null,
                null,
                null,
                fov(lens),
                ortho(lens),
                intrinsics(lens),
                camera.near(),
                camera.far(),
                axes,
                null,
                null);
    }

    public static CameraJson of(ViewCamera camera) {
        Camera.Lens lens = camera.lens();
        return new CameraJson(
                camera.eye(),
                camera.target(),
                camera.up(),
                fov(lens),
                ortho(lens),
                intrinsics(lens),
                camera.near(),
                camera.far(),
                null,
                camera.width(),
                camera.height());
    }

    private static @Nullable Double fov(Camera.Lens lens) {
        return lens instanceof Camera.Perspective perspective ? perspective.fovYDeg() : null;
    }

    private static @Nullable Double ortho(Camera.Lens lens) {
        return lens instanceof Camera.Orthographic orthographic ? orthographic.height() : null;
    }

    private static @Nullable Intrinsics intrinsics(Camera.Lens lens) {
        return lens instanceof Camera.Intrinsics k
                ? new Intrinsics(k.fx(), k.fy(), k.cx(), k.cy(), k.width(), k.height())
                : null;
    }
}
