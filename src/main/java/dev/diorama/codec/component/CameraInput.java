package dev.diorama.codec.component;

import dev.diorama.geometry.optics.Distortion;
import dev.diorama.geometry.optics.LensField;
import dev.diorama.json.Value;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.Camera;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a node's {@code camera}, and the lens of a view. */
public final class CameraInput {
    private static final List<String> FIELDS =
            List.of("fovYDeg", "orthoHeight", "intrinsics", "near", "far", "axes", "frustum");
    private static final double DEEPEST_FRUSTUM = 1e6;
    private static final List<String> INTRINSICS = List.of("fx", "fy", "cx", "cy", "width", "height", "distortion");

    /** How many times a picture's side the pinhole picture that it is made of may have, at the same sharpness. */
    private static final int MOST_WIDENING = 4;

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
        return new Camera(
                lens,
                near,
                far,
                openCv,
                camera.merged("frustum", before.frustum(), given -> frustum(given, before.frustum())));
    }

    private static Camera.Frustum frustum(Value given, Camera.@Nullable Frustum before) {
        given.expect(given.json().isObject(), "an object such as {\"depth\": 0.5}");
        Value hash = given.object(List.of("depth", "texture", "textureHash")).get("textureHash");
        if (hash != null && !given.mentions("texture")) {
            throw hash.invalid("goes with a 'texture'");
        }
        return new Camera.Frustum(
                given.merged("depth", before == null ? 1.0 : before.depth(), 1.0, depth -> {
                    depth.positive();
                    return depth.between(0, DEEPEST_FRUSTUM);
                }),
                given.merged("texture", before == null ? null : before.texture(), id -> {
                    id.expect(id.json().isString(), "the id of an image asset");
                    return new MaterialOverride.AssetImage(id.text(), hash == null ? "" : hash.text(), null);
                }));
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
        Camera.Intrinsics pinhole = new Camera.Intrinsics(
                part(given, "fx", before == null ? null : before.fx(), Value::positive),
                part(given, "fy", before == null ? null : before.fy(), Value::positive),
                part(given, "cx", before == null ? null : before.cx(), value -> value.between(-1e9, 1e9)),
                part(given, "cy", before == null ? null : before.cy(), value -> value.between(-1e9, 1e9)),
                part(given, "width", before == null ? null : before.width(), side),
                part(given, "height", before == null ? null : before.height(), side));
        Camera.Intrinsics lens = pinhole.with(
                given.merged("distortion", before == null ? null : before.distortion(), CameraInput::distortion));
        LensField field = lens.bending();
        if (field != null && !isDrawable(field, lens.edges())) {
            throw given.invalid(
                    "has a 'distortion' that is too strong for its picture: undistorted, that would be empty or over "
                            + MOST_WIDENING + " times as wide or high. The order is k1, k2, p1, p2, k3");
        }
        return lens;
    }

    private static Distortion distortion(Value given) {
        given.expect(given.json().isArray() && given.json().size() == 5, "OpenCV's five numbers [k1, k2, p1, p2, k3]");
        return Distortion.of(given.numbers(5));
    }

    private static boolean isDrawable(LensField field, LensField.Edges picture) {
        LensField.Edges rays = field.edges();
        double widening = field.magnification()
                * Math.max(
                        (rays.right() - rays.left()) / (picture.right() - picture.left()),
                        (rays.bottom() - rays.top()) / (picture.bottom() - picture.top()));
        return widening > 0 && widening <= MOST_WIDENING;
    }

    private static <T> T part(Value given, String field, @Nullable T before, Function<Value, T> reader) {
        return before != null && !given.mentions(field) ? before : reader.apply(given.required(field));
    }
}
