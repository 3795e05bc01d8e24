package dev.diorama.scene;

import static dev.diorama.scene.Invariants.require;
import static dev.diorama.scene.PlainScene.TOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.PlainScene.Node;
import dev.diorama.scene.PlainScene.Solved;
import dev.diorama.scene.RandomEdits.Layout;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Part;
import dev.diorama.view.Viewer;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random transactions against {@link PlainScene}. {@code -Dseeds=100} multiplies the number of runs. */
class SceneGraphPropertyTest {
    private static final int SEED_FACTOR = Integer.getInteger("seeds", 1);

    private final Viewer viewer = new Viewer();
    private final DrawItems items = new DrawItems();
    private int drawn;
    private int culled;
    private int deferred;

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        // name, nodes, hubs, spread, odd one in, seeds, transactions
        "narrow,           30, 12, 6,  6,   6,  40",
        "near the widths,  60, 4,  12, 8,   6,  50",
        "trees in trees,   400, 4, 40, 12,  2,  50",
        "wide,             3000, 2, 90, 20, 1,  25",
        "deep,             300, 0, 2,  150, 2,  30"
    })
    void agreesWithThePlainModel(
            String name, int nodes, int hubs, double spread, int oddOneIn, int seeds, int transactions) {
        Layout layout = new Layout(nodes, hubs, spread, oddOneIn);
        int renumberings = 0;
        for (int seed = 0; seed < seeds * SEED_FACTOR; seed++) {

            RandomEdits edits = new RandomEdits(layout, seed * 0x9E3779B97F4A7C15L, Cubes.tuning(seed));
            for (int step = 0; step < transactions; step++) {
                try {

                    transact(edits, spread);
                } catch (AssertionError | RuntimeException failure) {
                    throw new AssertionError(name + ", seed " + seed + ", transaction " + step, failure);
                }
            }
            renumberings += edits.graph.numbering();
        }
        assertThat(renumberings).isPositive();
        assertThat(deferred).as("transactions that end with deferred leaves").isPositive();
        assertThat(List.of(drawn, culled)).as("the views both show and cull").allMatch(count -> count > 1000);
    }

    private void transact(RandomEdits edits, double spread) {
        RandomValues random = edits.values;
        do {
            edits.editOnce();
            if (random.oneIn(12)) {
                compare(edits, spread);
            } else if (random.oneIn(3)) {
                edits.graph.world(SceneGraph.ROOT);
            }
        } while (!random.oneIn(3));
        if (random.oneIn(10)) {
            edits.overflowAndRollBack();
        } else if (random.oneIn(4)) {
            edits.rollback();
        } else {
            edits.commit();
        }
        Invariants.check(edits.graph);
        deferred += Invariants.defersLeaves(edits.graph) ? 1 : 0;
        compare(edits, spread);
        edits.plain.nodes.forEach(
                (id, node) -> require(edits.graph.writtenAt(edits.handle(id)) == node.writtenAt(), "revision of", id));
    }

    private void compare(RandomEdits edits, double spread) {
        SceneGraph graph = edits.graph;
        Map<String, Solved> solved = edits.plain.solve();
        assertThat(graph.nodeCount()).isEqualTo(edits.plain.nodes.size());
        assertThat(graph.meshes()).isEqualTo(edits.plain.meshes);
        double tolerance = 10
                * solved.values().stream().mapToDouble(Solved::tolerance).max().orElseThrow();
        solved.forEach((id, expected) -> {
            compareNode(edits, id, expected);
            if (id.equals(TOP) || edits.values.oneIn(1 + solved.size() / 100)) {
                int node = edits.handle(id);
                require(isClose(graph.bounds(node), expected.bounds, tolerance), "bounds of", id);
                require(
                        isClose(graph.spatial().visibleBounds(node, any -> true), expected.visibleBounds, tolerance),
                        "visible bounds of",
                        id);
            }
        });
        compareIndexes(edits);

        Solved target = edits.values.oneOf(List.copyOf(solved.values()));
        ViewRequest view = edits.values.view(Vec3.of(target.world.getTranslation(new Vector3d())), 2 * spread);
        DrawList list = viewer.drawList(graph, 0, view, items);
        drawn += items.size();
        culled += new CullingCheck(view, list).check(solved);
    }

    private static void compareNode(RandomEdits edits, String id, Solved expected) {
        SceneGraph graph = edits.graph;
        int node = edits.handle(id);
        List<String> children = new ArrayList<>();
        for (int child = graph.firstChild(node); child != SceneGraph.NONE; child = graph.nextSibling(child)) {
            children.add(graph.id(child));
        }
        require(children.equals(expected.children), "children of", id);
        require(graph.depth(node) == expected.depth, "depth of", id);
        require(graph.world(node).equals(expected.world, expected.tolerance()), "world matrix of", id);
        SpatialIndex index = graph.spatial();
        List<Part> parts = IntStream.range(0, index.partCount(node))
                .mapToObj(part -> index.part(index.appearance(node), part))
                .toList();
        require(parts.equals(expected.parts), "parts of", id);
        for (Part part : parts) {
            require(graph.content().mesh(part.geometry().mesh().hash()) != null, "content of", id);
        }
        if (!id.equals(TOP)) {
            Node written = edits.plain.nodes.get(id);
            require(graph.pose(node).equals(written.pose()), "pose of", id);
            require(graph.components(node).equals(written.components()), "components of", id);
        }
    }

    private static void compareIndexes(RandomEdits edits) {
        requireIndex(edits, "lights", edits.graph.spatial().nodesWith(Light.TYPE), own -> own.has(Light.TYPE));
        for (String mesh : RandomValues.MESH_IDS) {
            MeshRef ref = new MeshRef.Stored(mesh);
            requireIndex(edits, mesh, edits.graph.meshUsers(mesh), own -> ref.equals(own.mesh()));
        }
    }

    private static void requireIndex(RandomEdits edits, String name, IntSet index, Predicate<Components> belongs) {
        IntSet expected = new IntOpenHashSet();
        edits.plain.nodes.forEach((id, node) -> {
            if (belongs.test(node.components())) {
                expected.add(edits.handle(id));
            }
        });
        require(expected.equals(index), "index of", name);
    }

    private static boolean isClose(Aabb actual, Aabb expected, double tolerance) {
        if (actual == null || expected == null) {
            return actual == null && expected == null;
        }
        return actual.min().toJoml().equals(expected.min().toJoml(), tolerance)
                && actual.max().toJoml().equals(expected.max().toJoml(), tolerance);
    }
}
