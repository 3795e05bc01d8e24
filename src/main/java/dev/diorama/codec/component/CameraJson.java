package dev.diorama.codec.component;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.optics.Distortion;
import dev.diorama.geometry.optics.LensField;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.Camera;
import dev.diorama.view.camera.ViewCamera;
import java.util.List;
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
        @Nullable Integer height,
        @Nullable Pinhole pinhole,
        @Nullable Frustum frustum) {

    public record Frustum(
            double depth,
            @Nullable String texture,
            @Nullable String textureHash) {
        static Frustum of(Camera.Frustum frustum) {
            MaterialOverride.AssetImage image = frustum.texture();
            return new Frustum(
                    frustum.depth(), image == null ? null : image.asset(), image == null ? null : image.hash());
        }
    }

    public record Intrinsics(
            double fx,
            double fy,
            double cx,
            double cy,
            int width,
            int height,
            @Nullable List<Double> distortion) {
        public static Intrinsics of(Camera.Intrinsics k) {
            Distortion lens = k.distortion();
            return new Intrinsics(
                    k.fx(), k.fy(), k.cx(), k.cy(), k.width(), k.height(), lens == null ? null : lens.coefficients());
        }
    }

    /** The picture that a distorted one is made of. See {@link ViewCamera#drawnWidth}. */
    public record Pinhole(int width, int height, double pixelRatio, double reach) {}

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
                null,
                null,
                camera.frustum() == null ? null : Frustum.of(camera.frustum()));
    }

    public static CameraJson of(ViewCamera camera) {
        Camera.Lens lens = camera.lens();
        LensField field = lens.bending();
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
                camera.height(),
                field == null
                        ? null
                        : new Pinhole(camera.drawnWidth(), camera.drawnHeight(), camera.pixelRatio(), field.reach()),
                null);
    }

    private static @Nullable Double fov(Camera.Lens lens) {
        return lens instanceof Camera.Perspective perspective ? perspective.fovYDeg() : null;
    }

    private static @Nullable Double ortho(Camera.Lens lens) {
        return lens instanceof Camera.Orthographic orthographic ? orthographic.height() : null;
    }

    private static @Nullable Intrinsics intrinsics(Camera.Lens lens) {
        return lens instanceof Camera.Intrinsics k ? Intrinsics.of(k) : null;
    }
}
