package dev.diorama.model.tiles;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.material.ColorBy;
import dev.diorama.model.tiles.TestLas.Point;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.scene.tiles.TileTree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CloudFilesTest {
    private static final List<Point> FEW = TestLas.ground(500, 10);
    private static final String PCD = """
            # .PCD v0.7
            VERSION 0.7
            FIELDS x y z rgb spare
            SIZE 4 4 4 4 2
            TYPE F F F F U
            COUNT 1 1 1 1 2
            WIDTH %d
            HEIGHT 1
            DATA %s
            """;

    private static void assertHasExactly(Cut cut, List<Point> points) {
        assertThat(counted(cut.vertices().stream()))
                .isEqualTo(counted(points.stream().map(point -> Vec3.of(new Vector3d(point.position())))));
        assertThat(cut.imported().points()).isEqualTo(points.size());
    }

    private static Map<Vec3, Long> counted(Stream<Vec3> points) {
        return points.collect(Collectors.groupingBy(point -> point, Collectors.counting()));
    }

    /** As {@code clouds/make.py} writes it. */
    private static byte[] laz(int format, int count) throws IOException {
        return Files.readAllBytes(Path.of("src/test/resources/clouds/format-" + format + "-" + count + ".laz"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void everyRecordFormatGivesItsPointsAndTheirColours(int format) {
        Cut cut = Cut.of(TestLas.of(format, FEW));

        assertHasExactly(cut, FEW);
        boolean hasColor = Set.of(2, 3, 5, 7, 8, 10).contains(format);
        assertThat(cut.tileset().coloring(ColorBy.RGB, UpAxis.Z).by())
                .isEqualTo(hasColor ? ColorBy.RGB : ColorBy.INTENSITY);
        assertThat(cut.colors(null).equals(Set.of(0xFF0000, 0x0000FF))).isEqualTo(hasColor);
        assertThat(cut.colors(ColorBy.CLASSIFICATION)).containsOnly(0xA1703C, 0x2F7FE0);
        assertThat(cut.colors(ColorBy.INTENSITY)).contains(0x282828, 0xFFFFFF);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 7})
    void aLazOfSeveralChunksGivesItsPoints(int format) throws IOException {
        List<Point> points = IntStream.range(0, 51_000)
                .mapToObj(i -> new Point(i % 250 * 100, i / 250 * 100, i / 1000, 0, 0, 0))
                .toList();
        Cut cut = Cut.of(laz(format, points.size()));

        assertThat(cut.imported().format()).isEqualTo("laz");
        assertHasExactly(cut, points);
        assertThat(cut.colors(null)).containsOnly(0xFF0000, 0x0000FF);
        assertThat(cut.colors(ColorBy.CLASSIFICATION)).containsOnly(0xA1703C, 0x2F7FE0);
    }

    @Test
    void aTreeHasEveryPointOnceWhateverTheirSpread() {
        List<Point> points = new ArrayList<>(TestLas.ground(230_000, 100));
        points.addAll(Collections.nCopies(40_000, new Point(7, 7, 7, 0, 0, 0)));
        points.add(new Point(2_000_000_000, 0, -2_000_000_000, 0, 0, 0));
        Cut cut = Cut.of(TestLas.of(2, points));

        assertHasExactly(cut, points);
        TileTree tree = cut.tileset().tree;
        double[] box = new double[Boxes.STRIDE];
        for (int tile = 0; tile < tree.size(); tile++) {
            tree.box(tile, Affine.translation(Vec3.ZERO), box);
            assertThat(tree.points(tile)).isBetween(1L, 32_768L);
            assertThat(Cut.vertices(cut.tileset().searched(tile).get())
                            .allMatch(at -> Boxes.contains(box, 0, Boxes.of(at, at), 0)))
                    .isTrue();
            assertThat(tree.isLeaf(tile) || tree.error(tile) >= tree.error(tile + 1))
                    .isTrue();
        }
        assertThat(tree.points(TileTree.ROOT)).isLessThanOrEqualTo(256);
    }

    @Test
    void aCloudWithNothingElseIsColouredByHeight() {
        Cut cut = Cut.of(TestLas.of(
                2,
                FEW.stream()
                        .map(at -> new Point(at.x(), at.y(), at.z(), 0, 9, 0))
                        .toList()));

        assertThat(cut.tileset().coloring(ColorBy.CLASSIFICATION, UpAxis.Z).by())
                .isEqualTo(ColorBy.HEIGHT);
        assertThat(cut.colors(null)).hasSizeGreaterThan(100);
    }

    @Test
    void theThreeFormsOfPcdAgree() {
        int count = 30_000;
        StringBuilder text = new StringBuilder(PCD.formatted(count, "ascii"));
        ByteBuffer rows = ByteBuffer.allocate(20 * count).order(LITTLE_ENDIAN);
        ByteBuffer columns = ByteBuffer.allocate(20 * count).order(LITTLE_ENDIAN);
        for (int point = 0; point < count; point++) {
            float[] values = {point == 5 ? Float.NaN : point / 8f, point % 7, -1, Float.intBitsToFloat(0x20C040)};
            for (int field = 0; field < values.length; field++) {
                text.append(field == 3 && point % 2 == 0 ? "2146368" : Float.toString(values[field]))
                        .append(' ');
                rows.putFloat(20 * point + 4 * field, values[field]);
                columns.putFloat(4 * (field * count + point), values[field]);
            }
            text.append("0 0\r\n");
        }

        List<Cut> cuts = Stream.of(
                        text.toString().getBytes(US_ASCII),
                        joined(PCD.formatted(count, "binary"), rows.array()),
                        joined(PCD.formatted(count, "binary_compressed") + "sizesize", lzf(columns.array())))
                .map(Cut::of)
                .toList();

        assertThat(cuts).allSatisfy(cut -> {
            assertThat(cut.imported().bounds())
                    .isEqualTo(new Aabb(new Vec3(0, 0, -1), new Vec3((count - 1) / 8.0, 6, -1)));
            assertThat(cut.vertices()).hasSize(count - 1).isEqualTo(cuts.get(0).vertices());
            assertThat(cut.colors(null)).containsOnly(0x20C040);
            assertThat(cut.imported().warnings())
                    .containsExactly(
                            "These fields of the points are left out: 'spare'.",
                            "Points whose coordinates are not finite are left out: 1.");
        });
    }

    /** Copies what repeats from 28 bytes back, and has all else as literals. */
    private static byte[] lzf(byte[] plain) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int at = 0; at < plain.length; ) {
            int run = 0;
            while (at >= 28 && run < 264 && at + run < plain.length && plain[at + run] == plain[at + run - 28]) {
                run++;
            }
            byte[] code = run >= 9
                    ? new byte[] {(byte) 0xE0, (byte) (run - 9), 27}
                    : run >= 3 ? new byte[] {(byte) ((run - 2) << 5), 27} : new byte[] {0, plain[at]};
            out.writeBytes(code);
            at += run >= 3 ? run : 1;
        }
        return out.toByteArray();
    }

    private static byte[] joined(String header, byte[] body) {
        return ByteBuffer.allocate(header.length() + body.length)
                .put(header.getBytes(US_ASCII))
                .put(body)
                .array();
    }

    private static String ply(String format, long count, String more) {
        return "ply\nformat " + format + " 1.0\nelement vertex " + count
                + "\nproperty double x\nproperty double y\nproperty double z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
                + more + "end_header\n";
    }

    @Test
    void onlyAPlyOfOverTenMillionPointsAloneIsTiled() {
        assertThat(Stream.of(
                                ply("ascii", 10_000_001, ""),
                                ply("ascii", 10_000_001, "element face 0\n"),
                                ply("ascii", 10_000_000, ""),
                                ply("ascii", 10_000_001, "element face 1\n"))
                        .map(header -> TiledModels.mayRecognise(header.getBytes(US_ASCII))))
                .containsExactly(true, true, false, false);
    }

    @Test
    void aPlyKeepsItsDoublesInEitherForm() {
        byte[] binary = ByteBuffer.allocate(27)
                .putDouble(6_200_000.1234567)
                .putDouble(-0.1)
                .putDouble(3)
                .put(new byte[] {1, 2, 3})
                .array();
        for (byte[] file : List.of(
                joined(ply("binary_big_endian", 1, ""), binary),
                (ply("ascii", 1, "") + "6200000.1234567 -0.1 3 1 2 3").getBytes(US_ASCII))) {
            Cut cut = Cut.of(file);
            assertThat(cut.vertices()).containsExactly(new Vec3(6_200_000.1234567, -0.1, 3));
            assertThat(cut.colors(null)).containsOnly(0x010203);
        }
    }

    @Test
    void whatIsCutShortOrTooLargeIsRefusedByName() throws IOException {
        for (byte[] file : List.of(TestLas.of(1, FEW), laz(3, 500), laz(7, 500))) {
            assertThatThrownBy(() -> Cut.of(Arrays.copyOf(file, file.length - 60)))
                    .hasMessageContaining("does not hold the 500 points");
            assertThatThrownBy(() -> Cut.of(file, new ImportLimits(Limits.DEFAULT, 10_000)))
                    .hasMessageContaining("streamed-size");
        }
        assertThatThrownBy(() -> Cut.of(TestLas.of(1, List.of()))).hasMessage("The cloud has no points.");
        assertThatThrownBy(() -> Cut.of((PCD.formatted(2, "ascii") + "1 2 3 0 0 0\n1 x").getBytes(US_ASCII)))
                .hasMessage("The PCD is damaged: point 1 has 'x' where a number should be.");
    }

    @Test
    void numbersThatTheHeaderDoesNotDeclareAreRefused() {
        String header = PCD.formatted(2, "ascii");

        assertThatThrownBy(() -> Cut.of((header + "1 2 3 0 0 0\n1 234.5 2 3 0 0 0").getBytes(US_ASCII)))
                .hasMessage("The PCD is damaged: point 1 has more than the 6 numbers that the header declares.");
        assertThatThrownBy(() -> Cut.of((header + "1 2 3 0 0 0\n".repeat(3)).getBytes(US_ASCII)))
                .hasMessage("The PCD is damaged: it holds more than the 2 points that it declares.");
        assertThat(Cut.of((header + "1 2 3 0 0 0 # note\n".repeat(2) + "\n# end\n").getBytes(US_ASCII))
                        .vertices())
                .hasSize(2);
    }

    @Test
    void aDamagedFileIsReadOrRefused() throws IOException {
        Random random = new Random(5);
        List<Point> points = FEW.subList(0, 20);
        int refused = 0;
        for (byte[] whole : List.of(
                TestLas.of(3, points),
                laz(3, 500),
                laz(7, 500),
                joined(PCD.formatted(20, "binary_compressed") + "sizesize", lzf(new byte[400])))) {
            for (int round = 0; round < 100; round++) {
                byte[] file = whole.clone();
                random.ints(3, 20, file.length).forEach(at -> file[at] = (byte) random.nextInt());
                try (Reservation unused = Memory.open()) {
                    if (TiledModels.mayRecognise(file)) {
                        assertThat(Cut.of(file).vertices()).isNotEmpty();
                    }
                } catch (Refusal refusal) {
                    refused++;
                }
            }
        }
        assertThat(refused).isBetween(20, 380);
    }
}
