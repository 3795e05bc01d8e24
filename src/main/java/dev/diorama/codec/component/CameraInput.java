package dev.diorama.codec.component;

import dev.diorama.json.Value;
import dev.diorama.scene.component.Camera;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a node's {@code camera}, and the lens of a view. */
public final class CameraInput {
    private static final List<String> FIELDS = List.of("fovYDeg", "orthoHeight", "intrinsics", "near", "far", "axes");
    private static final List<String> INTRINSICS = List.of("fx", "fy", "cx", "cy", "width", "height");
    private static final Camera DEFAULT = new Camera(Camera.Perspective.DEFAULT, null, null, false);

    private CameraInput() {}

    static Camera merge(Value camera, @Nullable Camera current) {
        camera.object(FIELDS);
        Camera before = current != null ? current : DEFAULT;
        Camera.Lens lens = mergeLens(camera, before.lens());
        Double near = camera.merged("near", before.near(), Value::number);
        Double far = camera.merged("far", before.far(), Value::positive);
        if (near != null && near <= 0 && !(lens instanceof Camera.Orthographic)) {
            throw camera.invalid("is a perspective one, so its 'near' must be more than 0");
        }
        if (near != null && far != null && near >= far) {
            throw camera.invalid("must have its 'near' less than its 'far'");
        }
        boolean openCv = camera.merged(
                "axes",
                before.openCvAxes(),
                false,
                axes -> axes.choice("opengl", "opencv").equals("opencv"));
        return new Camera(lens, near, far, openCv);
    }

    /** The lens that {@code fovYDeg} or {@code orthoHeight} gives, if either is there. */
    public static Camera.@Nullable Lens simpleLens(Value holder) {
        holder.atMostOne("fovYDeg", "orthoHeight");
        Value fov = holder.get("fovYDeg");
        if (fov != null) {
            fov.expect(fov.number() >= 1e-6 && fov.number() < 180, "more than 0 and less than 180");
            return new Camera.Perspective(fov.number());
        }
        return holder.optional("orthoHeight", height -> new Camera.Orthographic(height.positive()));
    }

    private static Camera.Lens mergeLens(Value camera, Camera.Lens before) {
        if ("intrinsics".equals(camera.atMostOne("fovYDeg", "orthoHeight", "intrinsics"))) {
            return intrinsics(camera.required("intrinsics"), before instanceof Camera.Intrinsics k ? k : null);
        }
        Camera.Lens given = simpleLens(camera);
        if (given != null) {
            return given;
        }
        String field = before instanceof Camera.Intrinsics
                ? "intrinsics"
                : before instanceof Camera.Orthographic ? "orthoHeight" : "fovYDeg";
        return camera.mentions(field) ? DEFAULT.lens() : before;
    }

    private static Camera.Intrinsics intrinsics(Value given, Camera.@Nullable Intrinsics before) {
        given.object(INTRINSICS);
        Function<Value, Integer> side = value -> (int) value.whole(1, Integer.MAX_VALUE);
        return new Camera.Intrinsics(
                part(given, "fx", before == null ? null : before.fx(), Value::positive),
                part(given, "fy", before == null ? null : before.fy(), Value::positive),
                part(given, "cx", before == null ? null : before.cx(), value -> value.between(-1e9, 1e9)),
                part(given, "cy", before == null ? null : before.cy(), value -> value.between(-1e9, 1e9)),
                part(given, "width", before == null ? null : before.width(), side),
                part(given, "height", before == null ? null : before.height(), side));
    }

    private static <T> T part(Value given, String field, @Nullable T before, Function<Value, T> reader) {
        return before != null && !given.mentions(field) ? before : reader.apply(given.required(field));
    }
}
