package dev.diorama.codec.component;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Repeat;
import dev.diorama.animation.Route;
import dev.diorama.codec.CommonForms;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.json.Value;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Reads one of a node's {@code controllers}. */
final class ControllerInput {
    private ControllerInput() {}

    static Controller read(Value controller) {
        controller.expect(controller.json().isObject(), "an object such as {\"type\": \"spin\", …}");
        Controller.Motion motion = switch (controller.required("type").choice("keyframes", "spin", "track", "path")) {
            case "keyframes" -> keyframes(having(controller, "path", "times", "values", "interpolation", "repeat"));
            case "spin" -> spin(having(controller, "axis", "degPerSecond"));
            case "path" -> travel(having(controller, "points", "metresPerSecond", "repeat", "forward"));
            default -> track(having(controller, "target", "up", "forward"));
        };
        return new Controller(
                motion,
                controller.merged("speed", 1.0, 1.0, Value::number),
                controller.merged("phase", 0.0, 0.0, Value::number));
    }

    private static Value having(Value controller, String... fields) {
        return controller.object(Stream.concat(Stream.of(fields), Stream.of("type", "speed", "phase"))
                .toList());
    }

    private static Controller.Keyframes keyframes(Value controller) {
        Curve.Path path = Curve.Path.valueOf(controller
                .required("path")
                .choice("position", "rotation", "scale", "joint")
                .toUpperCase(Locale.ROOT));
        double[] times = times(controller.required("times"));
        List<Value> values = controller.required("values").elements();
        if (values.size() != times.length) {
            throw controller
                    .required("values")
                    .invalid("needs one value for each of the " + times.length + " times, and has " + values.size());
        }
        String interpolation = controller.merged(
                "interpolation", "linear", "linear", value -> value.choice("linear", "step", "cubic"));
        return new Controller.Keyframes(
                new Curve(
                        path,
                        Curve.Interpolation.valueOf(interpolation.toUpperCase(Locale.ROOT)),
                        times,
                        values.stream()
                                .flatMapToDouble(value -> key(path, value))
                                .toArray()),
                repeat(controller));
    }

    private static Repeat repeat(Value controller) {
        return controller.merged("repeat", Repeat.CLAMP, Repeat.CLAMP, repeat -> repeat.choice(Repeat.class));
    }

    private static Controller.Travel travel(Value controller) {
        Value points = controller.required("points");
        if (points.elements().isEmpty()) {
            throw points.invalid("needs one point at least");
        }
        return new Controller.Travel(
                new Route(
                        points.elements().stream().map(Value::vector).toList(),
                        controller.merged("metresPerSecond", 1.0, 1.0, Value::positive)),
                repeat(controller),
                controller.optional("forward", CommonForms::signedAxis));
    }

    private static double[] times(Value list) {
        double[] times = list.numbers();
        if (times.length == 0) {
            throw list.invalid("needs one time at least");
        }
        for (int i = 1; i < times.length; i++) {
            if (times[i] - times[i - 1] < 1 / Limits.LARGEST_NUMBER) {
                throw list.elements().get(i).invalid("must be later than the time before it");
            }
        }
        return times;
    }

    private static DoubleStream key(Curve.Path path, Value value) {
        if (path == Curve.Path.JOINT) {
            return DoubleStream.of(value.number());
        }
        if (path == Curve.Path.ROTATION) {
            Quat rotation = value.quaternion();
            return DoubleStream.of(rotation.x(), rotation.y(), rotation.z(), rotation.w());
        }
        Vec3 vector = path == Curve.Path.SCALE ? CommonForms.scale(value) : value.vector();
        return DoubleStream.of(vector.x(), vector.y(), vector.z());
    }

    private static Controller.Spin spin(Value controller) {
        return new Controller.Spin(
                CommonForms.unitAxis(controller.required("axis")),
                controller.required("degPerSecond").number());
    }

    private static Controller.Track track(Value controller) {
        return new Controller.Track(
                controller.required("target").text(),
                controller.optional("up", Value::direction),
                controller.optional("forward", CommonForms::signedAxis));
    }
}
