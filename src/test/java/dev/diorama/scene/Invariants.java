package dev.diorama.scene;

import static dev.diorama.geometry.math.Boxes.STRIDE;
import static dev.diorama.scene.kernel.NodeTable.NONE;
import static dev.diorama.scene.kernel.NodeTable.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.util.ReflectionTestUtils.getField;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.scene.kernel.Appearances;
import dev.diorama.scene.kernel.BvhGroups;
import dev.diorama.scene.kernel.DeferredLeaves;
import dev.diorama.scene.kernel.LeafRuns;
import dev.diorama.scene.kernel.NodeTable;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Map;

/** Checks the inside of a graph between transactions: links, tight boxes, child BVHs, and that nothing has leaked. */
public final class Invariants {
    private static final int DIRTY = NodeTable.MOVED | NodeTable.RESHAPED | NodeTable.RESTYLED | NodeTable.UNSORTED;

    private final SceneGraph graph;
    private final NodeTable nodes;
    private final BvhGroups groups;
    private final Appearances appearances;
    private final Int2IntOpenHashMap lookUsers = new Int2IntOpenHashMap();
    private int groupsSeen;

    private Invariants(SceneGraph graph) {
        this.graph = graph;
        nodes = (NodeTable) getField(graph, "nodes");
        groups = (BvhGroups) getField(graph, "groups");
        appearances = (Appearances) getField(graph, "appearances");
    }

    public static void check(SceneGraph graph) {
        new Invariants(graph).checkAll();
    }

    public static boolean defersLeaves(SceneGraph graph) {
        return new Invariants(graph).nodes.defersLeaves();
    }

    private void checkAll() {
        int reached = 0;
        int withMatrix = 0;
        for (int node = ROOT; node != NONE; node = nodes.next(node, ROOT)) {
            reached++;
            withMatrix += nodes.has(node, NodeTable.MATRIX) ? 1 : 0;
            lookUsers.addTo(nodes.appearance(node), 1);
            checkNode(node);
        }
        assertThat(reached).as("nodes reached").isEqualTo(graph.nodeCount() + 1);
        assertThat(nodes.slotLimit() - list(nodes, "freeSlots").size())
                .as("slots in use")
                .isEqualTo(reached);
        assertThat(nodes.matrices.size()).as("local matrices").isEqualTo(withMatrix);
        assertThat((int) getField(groups, "used") - list(groups, "freeGroups").size())
                .as("groups in use")
                .isEqualTo(groupsSeen);
        IntList users = list(appearances, "users");
        for (int look = Appearances.EMPTY + 1; look < users.size(); look++) {
            require(users.getInt(look) == lookUsers.get(look), "user count of look", look);
        }
        lookUsers.put(Appearances.EMPTY, 1);
        assertThat((Map<?, ?>) getField(appearances, "numbers"))
                .as("appearances kept")
                .hasSize(lookUsers.size());
    }

    private void checkNode(int node) {
        require(nodes.has(node, NodeTable.LIVE) && !nodes.has(node, DIRTY), "flags of node", node);
        boolean isPlain = (nodes.flags(node) & NodeTable.NOT_PLAIN) == NodeTable.GEOMETRY;
        require(nodes.plainLeaves.has(node) == (isPlain && nodes.firstChild(node) == NONE), "plainness of node", node);
        boolean hasOnlyNext = nodes.childCount(node) == 1 && nodes.firstChild(node) == node + 1;
        require(nodes.chained.has(node) == (isPlain && hasOnlyNext), "chaining of node", node);
        double[] box = Boxes.newEmpty();
        if (nodes.isDeferred(node)) {
            double[] tight = DeferredLeaves.box(nodes, appearances, node);
            require(Boxes.contains(nodes.boxes, node * STRIDE, tight, 0), "loose box of node", node);
            Boxes.copy(nodes.boxes, node * STRIDE, box, 0);
        } else if (nodes.has(node, NodeTable.GEOMETRY)) {
            Boxes.transform(
                    appearances.centeredBoxes,
                    nodes.appearance(node) * STRIDE,
                    nodes.worlds,
                    node * Matrices.STRIDE,
                    box,
                    0);
        }
        boolean wide = nodes.has(node, NodeTable.WIDE);
        IntSet withBox = new IntOpenHashSet();
        int run = LeafRuns.length(nodes.flags(node));
        require(run == 0 || run == nodes.childCount(node), "run of leaves of node", node);
        int count = 0;
        for (int child = nodes.firstChild(node); child != NONE; child = nodes.nextSibling(child)) {
            count++;
            require(nodes.parent(child) == node, "parent of node", child);
            require(
                    run == 0 || (child == node + count && nodes.plainLeaves.has(child)),
                    "run of leaves at node",
                    child);
            Boxes.include(box, 0, nodes.boxes, child * STRIDE);
            if (wide && !Boxes.isEmpty(nodes.boxes, child * STRIDE)) {
                withBox.add(child);
            } else {
                require(nodes.group(child) == NONE, "group of node", child);
            }
        }
        require(count == nodes.childCount(node), "child count of node", node);
        require(Boxes.same(box, 0, nodes.boxes, node * STRIDE), "box of node", node);
        require(wide ? count > 8 : count <= 16, "width of node", node);
        require(wide == (nodes.tree(node) != NONE), "tree of node", node);
        if (wide) {
            checkGroup(nodes.tree(node), NONE, withBox);
            require(withBox.isEmpty(), "members of the tree of node", node);
        }
    }

    private void checkGroup(int group, int parent, IntSet unseen) {
        groupsSeen++;
        require(groups.parent(group) == parent, "parent of group", group);
        require(groups.count(group) > 0 || parent == NONE, "count of group", group);
        double[] box = Boxes.newEmpty();
        for (int i = 0; i < groups.count(group); i++) {
            int member = groups.member(group, i);
            Boxes.include(box, 0, groups.memberBoxes(group), member * STRIDE);
            if (groups.height(group) == 0) {
                require(unseen.remove(member) && nodes.group(member) == group, "membership of node", member);
            } else {
                require(groups.height(member) == groups.height(group) - 1, "height of group", member);
                checkGroup(member, group, unseen);
            }
        }
        require(Boxes.same(box, 0, groups.boxes, group * STRIDE), "box of group", group);
    }

    private static IntList list(Object owner, String field) {
        return (IntList) getField(owner, field);
    }

    /** AssertJ would take most of the test's time here. */
    static void require(boolean holds, String what, Object of) {
        if (!holds) {
            throw new AssertionError("Wrong " + what + " " + of);
        }
    }
}
