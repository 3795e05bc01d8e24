package dev.diorama.codec.component;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.optics.Distortion;
import dev.diorama.json.Value;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.ComponentType;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A node's {@code camera}. */
final class CameraCodec implements ComponentCodec<Camera> {
    private static final int PERSPECTIVE = 0;
    private static final int ORTHOGRAPHIC = 1;
    private static final int INTRINSICS = 2;
    private static final int DISTORTED = 3;

    @Override
    public ComponentType<Camera> type() {
        return Camera.TYPE;
    }

    @Override
    public Camera fromJson(Value given, @Nullable Camera current) {
        return CameraInput.merge(given, current);
    }

    @Override
    public Object toJson(Camera value) {
        return CameraJson.of(value);
    }

    @Override
    public int tag() {
        return 51;
    }

    @Override
    public void write(Camera value, RecordWriter out) {
        if (value.lens() instanceof Camera.Perspective lens) {
            out.u8(PERSPECTIVE).f64(lens.fovYDeg());
        } else if (value.lens() instanceof Camera.Orthographic lens) {
            out.u8(ORTHOGRAPHIC).f64(lens.height());
        } else if (value.lens() instanceof Camera.Intrinsics lens) {
            Distortion distortion = lens.distortion();
            out.u8(distortion == null ? INTRINSICS : DISTORTED)
                    .f64(lens.fx())
                    .f64(lens.fy())
                    .f64(lens.cx())
                    .f64(lens.cy());
            out.count(lens.width()).count(lens.height());
            if (distortion != null) {
                distortion.coefficients().forEach(out::f64);
            }
        }
        Values.optional(value.near(), out, out::f64);
        Values.optional(value.far(), out, out::f64);
        out.flag(value.openCvAxes());
        Values.optional(
                value.frustum(),
                out,
                frustum -> Values.optional(
                        frustum.texture(),
                        out.f64(frustum.depth()),
                        image -> out.text(image.asset()).text(image.hash())));
    }

    @Override
    public Camera read(RecordReader in) {
        return camera(in, true);
    }

    @Override
    public Map<Integer, Function<RecordReader, Camera>> earlierForms() {
        return Map.of(9, in -> camera(in, false));
    }

    private static Camera camera(RecordReader in, boolean mayHaveFrustum) {
        return new Camera(
                lens(in),
                Values.optional(in, in::f64),
                Values.optional(in, in::f64),
                in.flag(),
                mayHaveFrustum ? Values.optional(in, () -> frustum(in)) : null);
    }

    private static Camera.Frustum frustum(RecordReader in) {
        return new Camera.Frustum(
                in.f64(), Values.optional(in, () -> new MaterialOverride.AssetImage(in.text(), in.text(), null)));
    }

    private static Camera.Lens lens(RecordReader in) {
        int kind = in.u8();
        return switch (kind) {
            case PERSPECTIVE -> new Camera.Perspective(in.f64());
            case ORTHOGRAPHIC -> new Camera.Orthographic(in.f64());
            case INTRINSICS, DISTORTED ->
                new Camera.Intrinsics(in.f64(), in.f64(), in.f64(), in.f64(), in.count(), in.count())
                        .with(
                                kind == DISTORTED
                                        ? new Distortion(in.f64(), in.f64(), in.f64(), in.f64(), in.f64())
                                        : null);
            default -> throw new IllegalStateException("Unknown lens " + kind);
        };
    }
}
