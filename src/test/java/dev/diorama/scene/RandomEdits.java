package dev.diorama.scene;

import static dev.diorama.scene.PlainScene.TOP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.PlainScene.Node;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.slot.Tuning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;

/** Makes the same random edits to a scene graph and to its plain model. */
final class RandomEdits {
    /**
     * A kind of hierarchy.
     *
     * @param hubs how many nodes, the top level first, draw most of the children; with none, chains grow
     * @param spread how far a node lies from its parent
     */
    record Layout(int nodes, int hubs, double spread, int oddOneIn) {}

    final SceneGraph graph;
    final RandomValues values;
    PlainScene plain = new PlainScene();

    private final Random random;
    private final Layout layout;
    private final List<String> hubs = new ArrayList<>(List.of(TOP));
    private PlainScene committed = new PlainScene();
    private String newest = TOP;
    private String lastWritten = TOP;
    private int idsUsed;

    RandomEdits(Layout layout, long seed, Tuning tuning) {
        graph = new SceneGraph(Instant.EPOCH, tuning);
        this.layout = layout;
        random = new Random(seed);
        values = new RandomValues(random, layout.oddOneIn());
        RandomValues.MESH_IDS.forEach(this::replaceMesh);
        create(layout.nodes());
        commit();
    }

    int handle(String id) {
        return id.equals(TOP) ? SceneGraph.ROOT : graph.find(id);
    }

    void editOnce() {
        int missing = layout.nodes() - plain.nodes.size();
        if (plain.nodes.isEmpty() || (missing > layout.nodes() / 2 && values.oneIn(3))) {
            create(missing);
            return;
        }
        switch (random.nextInt(15)) {
            case 0, 1 -> create(batchSize());
            case 2, 3 -> setPose(anyNode(), values.pose(layout.spread()));
            case 4, 5 -> setPoses(someNodes(batchSize()));
            case 6 -> moveOneOrAll();
            case 7, 8 -> someNodes(batchSize()).forEach(id -> setComponents(id, values.components()));
            case 9 -> replaceMesh(values.oneOf(RandomValues.MESH_IDS));
            case 10 -> someNodes(Math.min(batchSize(), 40)).forEach(id -> reparent(id, anyParent()));
            case 11 -> remove(anyNode());
            case 12 -> editAndRemove(anyNode());
            case 13 -> editChildrenOf(anyParent());
            default -> overflowForAWhile();
        }
    }

    void commit() {
        graph.writer().commit(graph.revision() + 1);
        committed = plain.copy();
    }

    void rollback() {
        graph.writer().rollback();
        plain = committed.copy();
    }

    /** Ends the transaction with scales that multiply past the limit, unless one above them is zero. */
    void overflowAndRollBack() {
        if (!plain.nodes.isEmpty()) {
            inflate(anyNode());
        }
        if (plain.overflows()) {
            assertThatThrownBy(this::commit).isInstanceOf(Refusal.class).hasMessageContaining("world matrix of node");
        }
        rollback();
    }

    /** Only the state at the commit counts, not one that a read saw on the way. */
    private void overflowForAWhile() {
        String id = anyNode();
        PlainScene before = plain.copy();
        List<String> inflated = inflate(id);
        graph.world(handle(id));
        inflated.forEach(each -> setPose(each, before.nodes.get(each).pose()));
    }

    private List<String> inflate(String id) {
        String parent = plain.nodes.get(id).parent();
        List<String> inflated = parent.equals(TOP) ? List.of(id) : List.of(id, parent);
        inflated.forEach(each -> setPose(each, new Pose.Trs(Vec3.ONE, Quat.IDENTITY, new Vec3(1e20, 1e20, 1e20))));
        return inflated;
    }

    /** A second move of all defers the leaves. */
    private void moveOneOrAll() {
        boolean all = values.oneIn(2);
        setPoses(someNodes(all ? plain.nodes.size() : 1));
        if (all && !values.oneIn(4)) {
            graph.world(SceneGraph.ROOT);
            setPoses(someNodes(plain.nodes.size()));
        }
    }

    private int batchSize() {
        return 1 + random.nextInt(values.oneIn(4) ? 20 + layout.nodes() / 10 : 4);
    }

    /** Often the node written last, since edits that meet on one node are where stale state shows. */
    private String anyNode() {
        return plain.nodes.containsKey(lastWritten) && values.oneIn(2)
                ? lastWritten
                : values.oneOf(List.copyOf(plain.nodes.keySet()));
    }

    private List<String> someNodes(int count) {
        List<String> ids = new ArrayList<>(plain.nodes.keySet());
        Collections.shuffle(ids, random);
        return ids.subList(0, Math.min(count, ids.size()));
    }

    private String anyParent() {
        hubs.removeIf(id -> !id.equals(TOP) && !plain.nodes.containsKey(id));
        if (plain.nodes.isEmpty()) {
            return TOP;
        }
        if (layout.hubs() == 0) {
            return plain.nodes.containsKey(newest) && !values.oneIn(60) ? newest : anyNode();
        }
        if (hubs.size() < layout.hubs()) {
            hubs.add(anyNode());
        }
        return values.oneIn(8) ? anyNode() : values.oneOf(hubs);
    }

    private void create(int count) {
        for (int i = 0; i < count; i++) {
            String parent = anyParent();
            String reused = "n" + random.nextInt(idsUsed + 1);
            newest = plain.nodes.containsKey(reused) ? "n" + ++idsUsed : reused;
            Pose pose = values.pose(layout.spread());
            Components components = values.components();
            graph.writer().create(newest, handle(parent), pose, components);
            write(newest, parent, pose, components);
        }
    }

    private void write(String id, String parent, Pose pose, Components components) {
        lastWritten = id;
        plain.nodes.put(id, new Node(parent, pose, components, graph.revision() + 1));
    }

    private void setPose(String id, Pose pose) {
        Node node = plain.nodes.get(id);
        graph.writer().setPose(handle(id), pose);
        if (!pose.equals(node.pose())) {
            write(id, node.parent(), pose, node.components());
        }
    }

    /** Nudges or teleports, and may name a node twice. */
    private void setPoses(List<String> chosen) {
        List<String> ids = new ArrayList<>(chosen);
        if (values.oneIn(2)) {
            ids.add(ids.get(0));
        } else {
            ids.sort(Comparator.comparing(this::handle));
        }
        ids.removeIf(id -> !(plain.nodes.get(id).pose() instanceof Pose.Trs));
        boolean teleports = values.oneIn(3);
        boolean moves = !values.oneIn(4);
        boolean turns = values.oneIn(2);
        boolean resizes = values.oneIn(4);
        DoubleStream.Builder positions = DoubleStream.builder();
        DoubleStream.Builder rotations = DoubleStream.builder();
        DoubleStream.Builder scales = DoubleStream.builder();
        for (String id : ids) {
            Node node = plain.nodes.get(id);
            Pose.Trs old = (Pose.Trs) node.pose();
            Vec3 p = teleports
                    ? values.position(layout.spread())
                    : Vec3.of(values.vector(0.5).toJoml().add(old.position().toJoml()));
            Quat q = turns ? values.rotation() : old.rotation();
            Vec3 s = resizes ? values.scale() : old.scale();
            positions.add(p.x()).add(p.y()).add(p.z());
            rotations.add(q.x()).add(q.y()).add(q.z()).add(q.w());
            scales.add(s.x()).add(s.y()).add(s.z());
            write(id, node.parent(), new Pose.Trs(moves ? p : old.position(), q, s), node.components());
        }
        Cubes.setPoses(
                graph,
                ids.stream().mapToInt(this::handle).toArray(),
                moves ? positions.build().toArray() : null,
                turns ? rotations.build().toArray() : null,
                resizes ? scales.build().toArray() : null);
    }

    private void setComponents(String id, Components components) {
        Node node = plain.nodes.get(id);
        graph.writer().setComponents(handle(id), components);
        write(id, node.parent(), node.pose(), components);
    }

    private void replaceMesh(String id) {
        MeshSource mesh = values.mesh();
        graph.writer().setMesh(id, mesh);
        plain.meshes.put(id, mesh);
    }

    private void reparent(String id, String parent) {
        if (!plain.isWithin(parent, id)) {
            int deepest = graph.writer().reparent(handle(id), handle(parent));
            assertThat(deepest).isGreaterThan(graph.depth(handle(parent)));
            Node node = plain.nodes.remove(id);
            write(id, parent, node.pose(), node.components());
        }
    }

    private void remove(String top) {
        graph.writer().remove(handle(top));
        plain.nodes.remove(top);
        boolean leftOrphans = true;
        while (leftOrphans) {
            leftOrphans = plain.nodes
                    .values()
                    .removeIf(node -> !node.parent().equals(TOP) && !plain.nodes.containsKey(node.parent()));
        }
    }

    /** Leaves a read to meet a node that was dirty when it died, which a rollback may then bring back. */
    private void editAndRemove(String id) {
        setPose(id, values.pose(layout.spread()));
        setComponents(id, values.components());
        remove(id);
        graph.world(SceneGraph.ROOT);
    }

    /** Takes a parent's children, or their geometry, down to a few: across the threshold between wide and narrow. */
    private void editChildrenOf(String parent) {
        List<String> children = new ArrayList<>(plain.nodes.keySet());
        children.removeIf(id -> !plain.nodes.get(id).parent().equals(parent));
        Collections.shuffle(children, random);
        int kept = Math.max(children.size() - 300, random.nextInt(12));
        boolean strips = values.oneIn(2);
        for (String id : children.subList(Math.min(kept, children.size()), children.size())) {
            if (strips) {
                setComponents(id, Components.NONE);
            } else {
                remove(id);
            }
        }
    }
}
