package dev.diorama.codec.component;

import static java.util.Objects.requireNonNull;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.PackedArrays;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.StoredArrays;
import dev.diorama.codec.Values;
import dev.diorama.geometry.array.NumberArrays;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Particles;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A node's {@code particles}. */
final class ParticlesCodec implements ComponentCodec<Particles> {
    private static final List<String> FIELDS =
            List.of("positions", "sizes", "colors", "velocities", "time", "lifetime");
    private static final float[] DEFAULT_SIZE = {0.1f};

    @Override
    public ComponentType<Particles> type() {
        return Particles.TYPE;
    }

    @Override
    public Particles fromJson(Value given, @Nullable Particles current) {
        given.object(FIELDS);
        boolean keepsPositions = current != null && !given.mentions("positions");
        double[] positions = keepsPositions
                ? NumberArrays.array(requireNonNull(current).mesh().positions())
                : given.required("positions").numbers();
        if (positions.length % 3 != 0) {
            throw given.required("positions")
                    .invalid("needs 3 numbers a particle, but has " + positions.length + " in all");
        }
        int count = positions.length / 3;
        float[] sizes = given.merged(
                "sizes", current == null ? DEFAULT_SIZE : sizesOf(current), DEFAULT_SIZE, ParticlesCodec::sizes);
        if (sizes.length == 1) {
            float size = sizes[0];
            sizes = new float[count];
            Arrays.fill(sizes, size);
        }
        float[] colors = given.merged(
                "colors",
                current == null ? null : NumberArrays.arrayOrNull(current.mesh().colors()),
                ParticlesCodec::floats);
        float[] velocities = given.merged(
                "velocities",
                current == null ? null : NumberArrays.arrayOrNull(current.velocities()),
                ParticlesCodec::floats);
        checkLength(given, "sizes", sizes, count, 1, 1);
        checkLength(given, "colors", colors, count, 3, 4);
        checkLength(given, "velocities", velocities, count, 3, 3);
        return new Particles(
                Particles.mesh(positions, sizes, colors, velocities),
                given.merged("time", keepsPositions ? requireNonNull(current).time() : null, Value::number),
                given.merged("lifetime", current == null ? null : current.lifetime(), Value::positive));
    }

    @Override
    public Object toJson(Particles value) {
        float[] sizes = sizesOf(value);
        return new Json(
                value.mesh().positions(),
                sizes.length == 1 ? sizes[0] : value.sizes(),
                value.mesh().colors(),
                value.velocities(),
                value.time(),
                value.lifetime());
    }

    @Override
    public int tag() {
        return 33;
    }

    @Override
    public void write(Particles value, RecordWriter out) {
        PackedArrays.write(value.mesh().positions(), out);
        PackedArrays.write(value.sizes(), out);
        Values.optional(value.mesh().colors(), out, colors -> PackedArrays.write(colors, out));
        Values.optional(value.velocities(), out, velocities -> PackedArrays.write(velocities, out));
        Values.optional(value.time(), out, out::f64);
        Values.optional(value.lifetime(), out, out::f64);
    }

    @Override
    public Particles read(RecordReader in) {
        return particles(in, true);
    }

    /** {@code sizes} is one number if all are alike. */
    private record Json(
            DoubleBuffer positions,
            Object sizes,
            @Nullable FloatBuffer colors,
            @Nullable FloatBuffer velocities,
            @Nullable Double time,
            @Nullable Double lifetime) {}

    @Override
    public Map<Integer, Function<RecordReader, Particles>> earlierForms() {
        return Map.of(21, in -> particles(in, false));
    }

    private static Particles particles(RecordReader in, boolean packed) {
        Mesh mesh = Particles.mesh(
                StoredArrays.doubles(in, packed),
                StoredArrays.floats(in, packed),
                Values.optional(in, () -> StoredArrays.floats(in, packed)),
                Values.optional(in, () -> StoredArrays.floats(in, packed)));
        return new Particles(mesh, Values.optional(in, in::f64), Values.optional(in, in::f64));
    }

    private static void checkLength(
            Value particles, String field, float @Nullable [] values, int count, int fewest, int most) {
        if (values != null && values.length != count * fewest && values.length != count * most) {
            throw Refusal.invalid("'" + field + "' needs " + (fewest == most ? most : fewest + " or " + most)
                            + " for each of the " + count + " particles, but has " + values.length + " numbers in all.")
                    .at(particles.pointer() + "/" + field);
        }
    }

    /** One size if all are alike, which then fits any number of particles. */
    private static float[] sizesOf(Particles particles) {
        float[] sizes = NumberArrays.array(particles.sizes());
        return sizes.length == 0
                ? DEFAULT_SIZE
                : IntStream.range(1, sizes.length).allMatch(i -> sizes[i] == sizes[0]) ? new float[] {sizes[0]} : sizes;
    }

    private static float[] sizes(Value value) {
        return NumberArrays.floats(
                value.json().isArray()
                        ? value.elements().stream()
                                .mapToDouble(Value::notNegative)
                                .toArray()
                        : new double[] {value.notNegative()});
    }

    private static float[] floats(Value value) {
        return NumberArrays.floats(value.numbers());
    }
}
