package dev.diorama.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A folder of real models with a manifest of what other loaders found in them. It lies outside the project, and
 * tests skip without it.
 */
public final class SharedModels {
    private static final Path FOLDER = Path.of("../shared/models");
    private static final Path MANIFEST = FOLDER.resolve("manifest.json");

    /** The manifest has nine digits, and loaders differ on whether they normalise a rotation of floats. */
    private static final double RELATIVE_TOLERANCE = 1e-5;

    private SharedModels() {}

    /** One model of the manifest. */
    public record Entry(Path file, JsonNode manifest) {
        public String name() {
            return manifest.get("name").asString();
        }

        /** The file, or if it has side files, a zip of them all. */
        public byte[] bytes() {
            if (manifest.get("files").size() == 1) {
                return read(file);
            }
            TestZip zip = new TestZip();
            manifest.get("files")
                    .valueStream()
                    .map(side -> side.get("path").asString())
                    .forEach(path -> zip.with(path, read(FOLDER.resolve(path))));
            return zip.bytes();
        }

        public String format() {
            return manifest.get("format").asString();
        }

        /** Of "triangles", "lines" or "points". */
        public long count(String primitives) {
            return manifest.get("expect").get(primitives).asLong();
        }

        /**
         * The manifest's bounds leave skins out. That makes a difference for one model, whose joints at rest carry copies
         * of one column apart.
         */
        public boolean restsAsBound() {
            return !name().equals("RecursiveSkeletons");
        }

        /** World matrices under the file's animations. */
        public List<Sample> samples() {
            JsonNode expect = manifest.get("expect");
            return Stream.concat(
                            Stream.ofNullable(expect.get("animation")),
                            expect.path("moreAnimations").valueStream())
                    .map(sample -> new Sample(
                            sample.get("index").asInt(), sample.get("time").asDouble(), matrices(sample.get("nodes"))))
                    .toList();
        }

        /** Column-major world matrices at rest, by the name of the node. */
        public Map<String, double[]> worldMatrices() {
            return matrices(manifest.at("/expect/namedNodes"));
        }

        public void assertBounds(double[] min, double[] max) {
            double[] expectedMin = numbers(manifest.at("/expect/boundsMin"));
            double[] expectedMax = numbers(manifest.at("/expect/boundsMax"));
            double tolerance = Math.max(tolerance(expectedMin), tolerance(expectedMax));
            assertThat(min).as("bounds of %s", name()).containsExactly(expectedMin, within(tolerance));
            assertThat(max).as("bounds of %s", name()).containsExactly(expectedMax, within(tolerance));
        }

        /** Checks each matrix of the manifest against the one that {@code worldOf} gives for that node's name. */
        public void assertWorldMatrices(Function<String, double[]> worldOf) {
            assertMatrices(name(), worldMatrices(), worldOf);
        }
    }

    /** Where an animation has some named nodes at one time. */
    public record Sample(int animation, double time, Map<String, double[]> matrices) {
        public void assertWorldMatrices(Function<String, double[]> worldOf) {
            assertMatrices("animation " + animation, matrices, worldOf);
        }
    }

    /** For a {@code @TestFactory}: a test of each chosen model. */
    public static Stream<DynamicTest> each(Predicate<Entry> chosen, ThrowingConsumer<Entry> test) {
        if (!Files.exists(MANIFEST)) {
            // Maven reports nothing for a factory that is itself skipped.
            String reason = "Skipped: there are no sample models at " + FOLDER;
            System.err.println(reason);
            return Stream.of(DynamicTest.dynamicTest("sample models", () -> abort(reason)));
        }
        return DynamicTest.stream(all().filter(chosen), Entry::name, test);
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Entry> all() {
        return JsonMapper.shared()
                .readTree(MANIFEST)
                .valueStream()
                .map(model -> new Entry(FOLDER.resolve(model.get("entry").asString()), model));
    }

    private static double[] numbers(JsonNode array) {
        return array.valueStream().mapToDouble(JsonNode::asDouble).toArray();
    }

    private static double tolerance(double[] expected) {
        return RELATIVE_TOLERANCE
                * DoubleStream.of(expected).map(Math::abs).max().orElseThrow();
    }

    private static Map<String, double[]> matrices(JsonNode nodes) {
        return nodes.valueStream()
                .collect(Collectors.toMap(node -> node.get("name").asString(), node -> numbers(node.get("world"))));
    }

    private static void assertMatrices(
            String subject, Map<String, double[]> matrices, Function<String, double[]> worldOf) {
        matrices.forEach((node, expected) -> assertThat(worldOf.apply(node))
                .as("world matrix of %s in %s", node, subject)
                .containsExactly(expected, within(tolerance(expected))));
    }
}
