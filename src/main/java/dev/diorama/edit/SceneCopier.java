package dev.diorama.edit;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Limits;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Joint;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/** Makes one scene the same as another by changing only what differs, so that the log and the viewers get no more. */
final class SceneCopier {
    private final SceneGraph source;
    private final SceneGraph graph;

    SceneCopier(SceneGraph source, SceneGraph graph) {
        this.source = source;
        this.graph = graph;
    }

    void copy(Limits limits) {
        limits.checkNodes(source.nodeCount());
        // Shapes are built around the up axis, so no node can stay when that changes.
        while (source.display().up() != graph.display().up() && graph.firstChild(ROOT) != NONE) {
            graph.writer().remove(graph.firstChild(ROOT));
        }
        graph.writer().setDisplay(source.display());
        source.meshes().forEach((id, mesh) -> {
            MeshSource current = graph.meshes().get(id);
            if (current == null || !mesh.isSameAs(current)) {
                graph.writer().setMesh(id, mesh);
            }
        });
        graph.writer().reserve(Math.max(0, source.nodeCount() - graph.nodeCount()));
        // From the top down, so that a new parent is in its last place already and no cycle can form on the way.
        IntArrayList strangers = new IntArrayList();
        for (int from = ROOT; from != NONE; from = source.nextInSubtree(from, ROOT)) {
            copyChildren(from, from == ROOT ? ROOT : graph.find(source.id(from)), strangers);
        }
        strangers.forEach(graph.writer()::remove);
        for (String id : List.copyOf(graph.meshes().keySet())) {
            if (!source.meshes().containsKey(id)) {
                graph.writer().setMesh(id, null);
            }
        }
    }

    /** Children that are in order stay; from the first that is not, each is put last in turn. */
    private void copyChildren(int from, int parent, IntArrayList strangers) {
        IntArrayList belonging = new IntArrayList();
        for (int child = graph.firstChild(parent); child != NONE; child = graph.nextSibling(child)) {
            int original = source.find(graph.id(child));
            if (original == NONE) {
                strangers.add(child);
            } else if (source.parent(original) == from) {
                belonging.add(child);
            }
        }
        int inOrder = 0;
        for (int original = source.firstChild(from); original != NONE; original = source.nextSibling(original)) {
            int node = graph.find(source.id(original));
            boolean stays = inOrder < belonging.size() && belonging.getInt(inOrder) == node;
            inOrder = stays ? inOrder + 1 : belonging.size();
            if (node == NONE) {
                graph.writer().create(source.id(original), parent, source.pose(original), source.written(original));
                continue;
            }
            if (!stays) {
                graph.writer().reparent(node, parent);
            }
            graph.writer().setPose(node, source.pose(original));
            if (!source.components(original).equals(graph.components(node))) {
                graph.writer().setComponents(node, source.written(original));
            } else if (graph.components(node).has(Joint.TYPE)
                    && source.jointValue(original) != graph.jointValue(node)) {
                graph.writer().setJoint(node, source.jointValue(original));
            }
        }
    }
}
