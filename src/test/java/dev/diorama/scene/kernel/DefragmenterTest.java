package dev.diorama.scene.kernel;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Pose;
import dev.diorama.scene.Cubes;
import dev.diorama.scene.Invariants;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Metadata;
import dev.diorama.scene.slot.Tuning;
import dev.diorama.view.TestScene;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DefragmenterTest {
    private static final int COUNT = 5000;

    private SceneGraph graph = new SceneGraph(Instant.EPOCH);

    /** Cubes at the whole numbers along x, in no order. */
    private int[] postShuffledRow() {
        int[] places = IntArrays.shuffle(IntStream.range(0, COUNT).toArray(), new Random(1));
        for (int x : places) {
            graph.writer().create("at" + x, ROOT, TestScene.at(x, 0, 0), Cubes.UNIT);
        }
        return places;
    }

    @Test
    void neighboursInSpaceBecomeNeighboursInMemoryAndSiblingsKeepTheirOrder() {
        int[] places = postShuffledRow();
        Components.Builder tagged = Components.NONE.toBuilder();
        tagged.set(Metadata.TAGS, List.of("marker"));
        graph.writer().create("marker", graph.find("at7"), Pose.IDENTITY, tagged.build());
        graph.writer().commit(1);

        Invariants.check(graph);
        for (int x = 0; x < COUNT; x++) {
            assertThat(graph.find("at" + x)).isBetween(x - BvhGroups.WIDTH, x + BvhGroups.WIDTH + 2);
        }
        List<Integer> siblings = new ArrayList<>();
        for (int node = graph.firstChild(ROOT); node != NONE; node = graph.nextSibling(node)) {
            siblings.add((int) graph.world(node).m30());
        }
        assertThat(siblings).isEqualTo(IntStream.of(places).boxed().toList());
        assertThat(graph.spatial().nodesWith(Metadata.TAGS, "marker").toIntArray())
                .containsExactly(graph.find("at7") + 1);
    }

    @Test
    void leavesPostedAfterAllTheirParentsEndUpBesideThem() {
        for (int i = 0; i < 6 * COUNT / 5; i++) {
            int parent = i < COUNT / 5 ? ROOT : graph.find("n" + i % (COUNT / 5));
            graph.writer().create("n" + i, parent, TestScene.at(i, 0, 0), Cubes.UNIT);
        }
        graph.writer().commit(1);

        assertThat(graph.spatial().runs().leafRun(graph.find("n3"))).isEqualTo(5);
    }

    @Test
    void aFewNodesThatKeepJumpingNeverCallForIt() {
        postShuffledRow();
        graph.writer().commit(1);
        Random random = new Random(2);
        int[] movers = IntStream.range(0, 50).map(x -> graph.find("at" + x)).toArray();
        for (int revision = 2; revision <= 60; revision++) {
            Cubes.setPoses(
                    graph, movers, random.doubles(3L * movers.length, 0, COUNT).toArray(), null, null);
            graph.writer().commit(revision);
        }

        assertThat(graph.numbering()).isEqualTo(1);
    }

    @Test
    void aWornTreeThatIsTooLargeForACommitAsksForACopyAndStaysRight() {
        graph = new SceneGraph(Instant.EPOCH, new Tuning(Integer.MAX_VALUE, COUNT / 2, COUNT / 2));
        postShuffledRow();
        graph.writer().commit(1);
        Random random = new Random(2);
        int[] movers = IntStream.range(0, 50).map(x -> graph.find("at" + x)).toArray();
        int revision = 1;
        while (!graph.isFragmented() && revision < 1000) {
            double[] places = new double[3 * movers.length];
            Arrays.setAll(places, i -> i % 3 == 0 ? random.nextInt(COUNT) : 0);
            Cubes.setPoses(graph, movers, places, null, null);
            graph.writer().commit(++revision);
        }

        assertThat(revision).isBetween(COUNT / movers.length, 999);
        // A rebuild would have displaced every child.
        assertThat(graph.numbering()).isEqualTo(1);
        Invariants.check(graph);
    }

    @Test
    void aSceneThatIsShuffledWithEveryCommitIsSeldomPutInOrder() {
        postShuffledRow();
        graph.writer().commit(1);
        Random random = new Random(2);
        for (int revision = 2; revision <= 40; revision++) {
            Cubes.setPoses(
                    graph,
                    IntStream.rangeClosed(1, COUNT).toArray(),
                    random.doubles(3L * COUNT, 0, 1000).toArray(),
                    null,
                    null);
            graph.writer().commit(revision);
        }

        assertThat(graph.numbering()).isEqualTo(3);
        Invariants.check(graph);
    }
}
