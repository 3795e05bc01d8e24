package dev.diorama.codec.component;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Route;
import dev.diorama.codec.CommonForms;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.Names;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A controller in an answer. */
record ControllerJson(String type, @JsonUnwrapped Object motion, double speed, double phase) {
    record Keyframes(String path, DoubleBuffer times, List<Object> values, String interpolation, String repeat) {}

    record Spin(Vec3 axis, double degPerSecond) {}

    record Track(String target, @Nullable Vec3 up, @Nullable String forward) {}

    record Travel(
            List<Object> points,
            double metresPerSecond,
            String repeat,
            @Nullable String forward) {}

    static ControllerJson of(Controller controller) {
        if (controller.motion() instanceof Controller.Travel travel) {
            Route route = travel.route();
            return of(
                    "path",
                    new Travel(
                            valuesOf(route.positions()),
                            route.metresPerSecond(),
                            Names.of(travel.repeat()),
                            CommonForms.nameOf(travel.forward())),
                    controller);
        }
        if (controller.motion() instanceof Controller.Spin spin) {
            return of("spin", new Spin(spin.axis(), spin.degPerSecond()), controller);
        }
        if (controller.motion() instanceof Controller.Track track) {
            return of("track", new Track(track.target(), track.up(), CommonForms.nameOf(track.forward())), controller);
        }
        Controller.Keyframes keys = (Controller.Keyframes) controller.motion();
        Curve curve = keys.curve();

        return of(
                "keyframes",
                new Keyframes(
                        Names.of(curve.path()),
                        curve.times(),
                        valuesOf(curve),
                        Names.of(curve.interpolation()),
                        Names.of(keys.repeat())),
                controller);
    }

    private static List<Object> valuesOf(Curve curve) {
        return IntStream.range(0, curve.times().limit())
                .<Object>mapToObj(key -> curve.path() == Curve.Path.JOINT
                        ? (Object) curve.values().get(key)
                        : curve.values().slice(key * curve.width(), curve.width()))
                .toList();
    }

    private static ControllerJson of(String type, Object motion, Controller controller) {
        return new ControllerJson(type, motion, controller.speed(), controller.phase());
    }
}
