package dev.diorama.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.array.Span;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.VertexRange;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MeshVersionsTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource(names = {"TRIANGLES", "TRIANGLE_STRIP", "LINE_LOOP", "POINTS"})
    void anEditedMeshIsTheOneThatItsArraysMakeAfresh(MeshMode mode) {
        // Just short of the end of a block of the hash, so that the edits grow past it.
        int vertices = 2700;
        MeshSource mesh = MeshSource.builder()
                .mode(mode)
                .positions(numbers(3 * vertices))
                .indices(random.ints(2400, 0, vertices / 2).toArray())
                .build();
        for (int step = 0; step < 150; step++) {
            MeshSource next = edit(mesh).build();
            Mesh afresh = afresh(next);

            assertThat(next.mesh().normals()).isEqualTo(afresh.normals());
            assertThat(next.mesh().hash()).isEqualTo(afresh.hash());
            assertThat(next.mesh().bounds()).isEqualTo(afresh.bounds());
            double[] matrix = numbers(Matrices.STRIDE);
            assertThat(boxUnder(next.mesh(), matrix)).containsExactly(boxUnder(afresh, matrix));
            mesh = next;
        }
    }

    @Test
    void everyNumberCountsInTheHash() {
        MeshSource mesh = MeshSource.builder()
                .mode(MeshMode.POINTS)
                .positions(new double[3 * 6000])
                .build();
        Set<String> hashes = new HashSet<>(Set.of(mesh.mesh().hash()));
        for (int vertex : new int[] {0, 2730, 2731, 5999}) {
            MeshSource.Builder next = mesh.toBuilder();
            new VertexRange(vertex, new double[] {0, -0.0, 0}, null, null, null, null).applyTo(next);
            MeshSource edited = next.build();
            assertThat(hashes.add(edited.mesh().hash())).isTrue();
            assertThat(edited.changesFrom(mesh).positions()).containsExactly(new Span(3 * vertex + 1, 3 * vertex + 2));
        }
    }

    private MeshSource.Builder edit(MeshSource mesh) {
        MeshSource.Builder next = mesh.toBuilder();
        int count = mesh.vertexCount();
        switch (random.nextInt(8)) {
            case 0 -> next.activeCount(random.nextBoolean() ? null : random.nextInt(2400));
            case 1 -> next.flat(random.nextInt(4) == 0);
            case 2 -> next.positions(Arrays.copyOf(next.positions, next.positions.length + 3 * random.nextInt(40)));
            case 3, 4 ->
                new VertexRange(
                                null,
                                numbers(6),
                                null,
                                null,
                                null,
                                random.ints(3, 0, count + 2).toArray())
                        .applyTo(next);
            default ->
                new VertexRange(random.nextInt(count), numbers(3 * random.nextInt(5)), null, null, null, null)
                        .applyTo(next);
        }
        return next;
    }

    private static Mesh afresh(MeshSource mesh) {
        MeshSource.Builder arrays = mesh.toBuilder();
        return MeshSource.builder()
                .mode(mesh.mode())
                .flat(mesh.flat())
                .activeCount(mesh.activeCount())
                .positions(arrays.positions)
                .indices(arrays.indices)
                .build()
                .mesh();
    }

    private static double[] boxUnder(Mesh mesh, double[] matrix) {
        double[] box = Boxes.newEmpty();
        mesh.includeIn(box, matrix);
        return box;
    }

    /** Now and then a far one, which moves the bounds. */
    private double[] numbers(int count) {
        return random.doubles(count, -1, 1)
                .map(number -> Math.tan(1.5 * number))
                .toArray();
    }
}
