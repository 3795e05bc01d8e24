package dev.diorama.codec.component;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Repeat;
import dev.diorama.animation.Route;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.StoredArrays;
import dev.diorama.codec.Values;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Controllers;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's {@code controllers}. */
final class ControllersCodec implements ComponentCodec<List<Controller>> {
    private static final int KEYFRAMES = 0;
    private static final int SPIN = 1;
    private static final int TRACK = 2;
    private static final int TRAVEL = 3;

    @Override
    public ComponentType<List<Controller>> type() {
        return Controllers.TYPE;
    }

    @Override
    public List<Controller> fromJson(Value given, @Nullable List<Controller> current) {
        return given.elements().stream().map(ControllerInput::read).toList();
    }

    @Override
    public Object toJson(List<Controller> value) {
        return value.stream().map(ControllerJson::of).toList();
    }

    @Override
    public int tag() {
        return 17;
    }

    @Override
    public void write(List<Controller> value, RecordWriter out) {
        out.count(value.size());
        value.forEach(controller -> writeOne(controller, out));
    }

    @Override
    public List<Controller> read(RecordReader in) {
        return Stream.generate(() -> readOne(in)).limit(in.count()).toList();
    }

    private static void writeOne(Controller controller, RecordWriter out) {
        if (controller.motion() instanceof Controller.Keyframes keys) {
            Curve curve = keys.curve();
            out.u8(KEYFRAMES)
                    .text(curve.path().name())
                    .text(curve.interpolation().name());
            StoredArrays.write(curve.times(), out);
            StoredArrays.write(curve.values(), out);
            out.text(keys.repeat().name());
        } else if (controller.motion() instanceof Controller.Spin spin) {
            Values.write(spin.axis(), out.u8(SPIN));
            out.f64(spin.degPerSecond());
        } else if (controller.motion() instanceof Controller.Track track) {
            out.u8(TRACK).text(track.target());
            Values.optional(track.up(), out, up -> Values.write(up, out));
            Values.optional(track.forward(), out, forward -> Values.write(forward, out));
        } else if (controller.motion() instanceof Controller.Travel travel) {
            StoredArrays.write(travel.route().positions().values(), out.u8(TRAVEL));
            out.f64(travel.route().metresPerSecond()).text(travel.repeat().name());
            Values.optional(travel.forward(), out, forward -> Values.write(forward, out));
        }
        out.f64(controller.speed()).f64(controller.phase());
    }

    private static Controller readOne(RecordReader in) {
        int kind = in.u8();
        Controller.Motion motion = switch (kind) {
            case KEYFRAMES ->
                new Controller.Keyframes(
                        new Curve(
                                Curve.Path.valueOf(in.text()),
                                Curve.Interpolation.valueOf(in.text()),
                                StoredArrays.doubles(in),
                                StoredArrays.doubles(in)),
                        Repeat.valueOf(in.text()));
            case SPIN -> new Controller.Spin(Values.vector(in), in.f64());
            case TRACK ->
                new Controller.Track(
                        in.text(),
                        Values.optional(in, () -> Values.vector(in)),
                        Values.optional(in, () -> Values.vector(in)));
            case TRAVEL ->
                new Controller.Travel(
                        new Route(points(StoredArrays.doubles(in)), in.f64()),
                        Repeat.valueOf(in.text()),
                        Values.optional(in, () -> Values.vector(in)));
            default -> throw new IllegalStateException("Unknown controller " + kind);
        };
        return new Controller(motion, in.f64(), in.f64());
    }

    private static List<Vec3> points(double[] numbers) {
        return IntStream.range(0, numbers.length / 3)
                .mapToObj(i -> new Vec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]))
                .toList();
    }
}
