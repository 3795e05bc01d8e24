package dev.diorama.web.wire;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.NumberArrays;
import dev.diorama.geometry.Particles;
import dev.diorama.guard.Refusal;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A node's {@code particles}, in both directions.
 *
 * @param sizes one number if all are alike
 */
record ParticlesJson(
        DoubleBuffer positions,
        Object sizes,
        @Nullable FloatBuffer colors,
        @Nullable FloatBuffer velocities,
        @Nullable Double time,
        @Nullable Double lifetime) {
    private static final List<String> FIELDS =
            List.of("positions", "sizes", "colors", "velocities", "time", "lifetime");
    private static final float[] DEFAULT_SIZE = {0.1f};

    static ParticlesJson of(Particles particles) {
        float[] sizes = sizesOf(particles);
        return new ParticlesJson(
                particles.mesh().positions(),
                sizes.length == 1 ? sizes[0] : particles.sizes(),
                particles.mesh().colors(),
                particles.velocities(),
                particles.time(),
                particles.lifetime());
    }

    static Particles merge(Value value, @Nullable Particles current) {
        value.object(FIELDS);
        boolean keepsPositions = current != null && !value.mentions("positions");
        double[] positions = keepsPositions
                ? NumberArrays.array(requireNonNull(current).mesh().positions())
                : value.required("positions").numbers();
        if (positions.length % 3 != 0) {
            throw value.required("positions")
                    .invalid("needs 3 numbers a particle, but has " + positions.length + " in all");
        }
        int count = positions.length / 3;
        float[] sizes = value.merged(
                "sizes", current == null ? DEFAULT_SIZE : sizesOf(current), DEFAULT_SIZE, ParticlesJson::sizes);
        if (sizes.length == 1) {
            float size = sizes[0];
            sizes = new float[count];
            Arrays.fill(sizes, size);
        }
        float[] colors = value.merged(
                "colors",
                current == null ? null : NumberArrays.arrayOrNull(current.mesh().colors()),
                ParticlesJson::floats);
        float[] velocities = value.merged(
                "velocities",
                current == null ? null : NumberArrays.arrayOrNull(current.velocities()),
                ParticlesJson::floats);
        checkLength(value, "sizes", sizes, count, 1, 1);
        checkLength(value, "colors", colors, count, 3, 4);
        checkLength(value, "velocities", velocities, count, 3, 3);
        return new Particles(
                Particles.mesh(positions, sizes, colors, velocities),
                value.merged("time", keepsPositions ? requireNonNull(current).time() : null, Value::number),
                value.merged("lifetime", current == null ? null : current.lifetime(), Value::positive));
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
