package dev.diorama.scene.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.scene.Cubes;
import dev.diorama.scene.Invariants;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.slot.Tuning;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.time.Instant;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelSweepTest {

    /** With 1 parent the threads share one tree; with more each has trees of its own to mend, large or small. */
    @ParameterizedTest
    @ValueSource(ints = {1, 100, 400})
    void severalThreadsGetExactlyWhatOneGets(int parents) {
        assertThat(Arrays.mismatch(play(parents, 1), play(parents, Integer.MAX_VALUE)))
                .isEqualTo(-1);
    }

    /** All matrices and boxes, after each of some teleports that are kept or undone. */
    private static double[] play(int parents, int fewestNodes) {

        Random random = new Random(1);
        SceneGraph graph = new SceneGraph(
                Instant.EPOCH, new Tuning(fewestNodes, Tuning.DEFAULT.fewestForOrder(), Integer.MAX_VALUE));
        int[] nodes = new int[20_000];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = graph.writer()
                    .create(
                            "n" + i,
                            i < parents ? SceneGraph.ROOT : nodes[random.nextInt(parents)],
                            Pose.IDENTITY,
                            Cubes.UNIT);
        }
        graph.writer().commit(1);
        DoubleList numbers = new DoubleArrayList();
        double[] row = new double[Matrices.STRIDE + Boxes.STRIDE];
        for (int round = 0; round < 3; round++) {
            Cubes.setPoses(
                    graph,
                    handles(graph),
                    random.doubles(3L * nodes.length, -50, 50).toArray(),
                    null,
                    random.doubles(3L * nodes.length, 1, 2).toArray());
            graph.writer().seal(graph.revision() + 1);
            if (round == 1) {
                graph.writer().rollback();
            } else {
                graph.writer().commit();
            }
            Invariants.check(graph);
            for (int node : handles(graph)) {
                graph.spatial().world(node, row, 0);
                graph.spatial().subtreeBox(node, row, Matrices.STRIDE);
                numbers.addElements(numbers.size(), row);
            }
        }
        numbers.add((double) graph.matricesComputed());
        return numbers.toDoubleArray();
    }

    private static int[] handles(SceneGraph graph) {
        return IntStream.range(0, graph.nodeCount())
                .map(i -> graph.find("n" + i))
                .toArray();
    }
}
