package dev.diorama.web.wire.view;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.CommonForms;
import dev.diorama.codec.component.CameraInput;
import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.json.Value;
import dev.diorama.material.Color;
import dev.diorama.render.pass.Encoding;
import dev.diorama.scene.Selection;
import dev.diorama.scene.component.Background;
import dev.diorama.scene.component.Role;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.ViewRequest;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a view, from query parameters or a message on the stream. */
public final class ViewInput {
    private static final List<String> FIELDS = List.of(
            "camera",
            "eye",
            "target",
            "up",
            "fovYDeg",
            "orthoHeight",
            "frame",
            "near",
            "far",
            "width",
            "height",
            "background",
            "maxItems",
            "clip",
            "occlusion",
            "portals",
            "minSizePx",
            "maxErrorPx",
            "maxPoints",
            "show",
            "exclude");

    private ViewInput() {}

    /** The names of a view's fields, and some more. */
    public static List<String> fieldsAnd(String... more) {
        return Stream.concat(FIELDS.stream(), Stream.of(more)).toList();
    }

    public static ViewRequest read(Value view, Limits limits) {
        Stream.of("eye", "target", "up", "fovYDeg", "orthoHeight", "frame")
                .forEach(field -> view.atMostOne("camera", field));
        Vec3 eye = view.optional("eye", Value::vector);
        Vec3 target = view.optional("target", Value::vector);
        if (eye != null && target != null && eye.toJoml().sub(target.toJoml()).equals(0, 0, 0)) {
            throw view.required("target").invalid("is the same point as 'eye', so there is no direction to look in");
        }
        Double near = view.optional("near", plane -> plane.number() > 0 ? plane.positive() : plane.number());
        Double far = view.optional("far", Value::positive);
        // What needs no scene is refused here, so that a stream keeps the view that it had.
        if (near != null && far != null && near >= far) {
            throw view.required("near").invalid("must be less than 'far'");
        }
        if (near != null && near <= 0 && view.get("camera") == null && view.get("orthoHeight") == null) {
            throw view.required("near").invalid("must be more than 0 in a perspective view");
        }
        return new ViewRequest(
                view.optional("camera", Value::text),
                eye,
                target,
                view.optional("up", Value::direction),
                CameraInput.simpleLens(view),
                view.optional("frame", Value::text),
                near,
                far,
                view.optional("width", side -> side(side, limits)),
                view.optional("height", side -> side(side, limits)),
                view.optional("background", ViewInput::background),
                view.optional("maxItems", most -> (int) most.whole(0, Integer.MAX_VALUE)),
                view.merged("clip", List.of(), List.of(), ViewInput::clip),
                new CullOptions(
                        view.optional("occlusion", Value::bool),
                        view.merged("portals", true, true, Value::bool),
                        view.merged("minSizePx", 0.0, 0.0, Value::notNegative),
                        view.merged("maxErrorPx", 0.0, 0.0, Value::notNegative),
                        requireNonNullElse(
                                view.optional("maxPoints", most -> most.whole(0, Integer.MAX_VALUE)),
                                CullOptions.USUAL_MAX_POINTS)),
                new Selection(
                        view.merged("show", Role.SHOWN, Role.SHOWN, ViewInput::shown), CommonForms.excluded(view)));
    }

    public static boolean showsNavmesh(Value view) {
        return view.merged("show", false, false, show -> shownNames(show).contains("navmesh"));
    }

    private static Set<Role> shown(Value show) {
        return shownNames(show).contains("collision") ? Role.ALL : Role.SHOWN;
    }

    private static List<String> shownNames(Value show) {
        return (show.json().isArray() ? show.elements() : List.of(show))
                .stream().map(name -> name.choice("collision", "navmesh")).toList();
    }

    /** An array of planes, or one plane alone. */
    private static List<Plane> clip(Value clip) {
        List<Value> planes = clip.json().path(0).isNumber() && clip.json().size() > 1 ? List.of(clip) : clip.elements();
        if (planes.size() > ViewRequest.MAX_CLIP_PLANES) {
            throw clip.invalid("takes " + ViewRequest.MAX_CLIP_PLANES + " planes at most, not " + planes.size());
        }
        return planes.stream()
                .map(plane -> {
                    double[] n = plane.numbers(4);
                    return plane.located(() -> Plane.normalized(n[0], n[1], n[2], n[3]));
                })
                .toList();
    }

    public static Background background(Value value) {
        return isWord(value, Background.ENVIRONMENT_NAME)
                ? Background.ENVIRONMENT
                : Background.of(isWord(value, "transparent") ? Color.TRANSPARENT : value.color());
    }

    private static boolean isWord(Value value, String word) {
        return value.json().isString() && value.text().equals(word);
    }

    /** Of a route that makes a JPEG. */
    public static Encoding jpeg(Value query) {
        return new Encoding(query.merged(
                "quality", Encoding.USUAL_QUALITY, Encoding.USUAL_QUALITY, quality -> (int) quality.whole(1, 100)));
    }

    static int side(Value value, Limits limits) {
        limits.checkImageSide((long) value.number());
        return (int) value.whole(1, limits.imageSide());
    }
}
