package dev.diorama.codec.sensor;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.json.JsonOutput;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.sensor.Lidar;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's {@code lidar}. */
final class LidarCodec implements ComponentCodec<Lidar> {
    private static final List<String> FIELDS =
            List.of("elevationsDeg", "columns", "azimuthDeg", "minRange", "maxRange");
    private static final List<Double> ALL_AROUND = List.of(-180.0, 180.0);
    private static final double USUAL_RANGE = 100;

    private record Json(
            List<Double> elevationsDeg, int columns, List<Double> azimuthDeg, double minRange, double maxRange) {}

    @Override
    public ComponentType<Lidar> type() {
        return Lidar.TYPE;
    }

    @Override
    public Lidar fromJson(Value given, @Nullable Lidar current) {
        given.expect(given.json().isObject(), "an object such as {\"elevationsDeg\": [-5, 0, 5], \"columns\": 360}");
        given.object(FIELDS);
        List<Double> elevations = current != null && !given.mentions("elevationsDeg")
                ? current.elevationsDeg()
                : elevations(given.required("elevationsDeg"));
        int columns = current != null && !given.mentions("columns")
                ? current.columns()
                : (int) given.required("columns").whole(1, Lidar.MOST_COLUMNS);
        List<Double> azimuth = given.merged(
                "azimuthDeg", current == null ? ALL_AROUND : azimuthOf(current), ALL_AROUND, LidarCodec::azimuth);
        double min = given.merged("minRange", current == null ? 0.0 : current.minRange(), 0.0, Value::notNegative);
        double max = given.merged(
                "maxRange", current == null ? USUAL_RANGE : current.maxRange(), USUAL_RANGE, Value::positive);
        if (min >= max) {
            throw given.invalid(
                    "must have its 'minRange' less than its 'maxRange', which is " + JsonOutput.format(max));
        }
        return new Lidar(elevations, columns, azimuth.get(0), azimuth.get(1), min, max);
    }

    private static List<Double> elevations(Value given) {
        int rows = given.json().size();
        given.expect(
                given.json().isArray() && rows >= 1 && rows <= Lidar.MOST_ROWS,
                "an array of 1 to " + Lidar.MOST_ROWS + " angles");
        return given.elements().stream().map(angle -> angle.between(-90, 90)).toList();
    }

    private static List<Double> azimuth(Value given) {
        double[] ends = given.numbers(2);
        if (Math.abs(ends[1] - ends[0]) > 360 + 1e-9) {
            throw given.invalid("spans more than 360 degrees");
        }
        return List.of(ends[0], ends[1]);
    }

    private static List<Double> azimuthOf(Lidar lidar) {
        return List.of(lidar.fromDeg(), lidar.toDeg());
    }

    @Override
    public Object toJson(Lidar value) {
        return new Json(value.elevationsDeg(), value.columns(), azimuthOf(value), value.minRange(), value.maxRange());
    }

    @Override
    public int tag() {
        return 50;
    }

    @Override
    public void write(Lidar value, RecordWriter out) {
        value.elevationsDeg().forEach(out.count(value.rows())::f64);
        out.count(value.columns()).f64(value.fromDeg()).f64(value.toDeg());
        out.f64(value.minRange()).f64(value.maxRange());
    }

    @Override
    public Lidar read(RecordReader in) {
        List<Double> elevations = Stream.generate(in::f64).limit(in.count()).toList();
        return new Lidar(elevations, in.count(), in.f64(), in.f64(), in.f64(), in.f64());
    }
}
