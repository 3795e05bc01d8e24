package dev.diorama.edit;

import dev.diorama.edit.control.ControlEditor;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SceneRows;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.SceneClock;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one write may do to a scene. A command that is refused may have done part of its work: the writer then rolls the
 * graph back, which is what makes the write atomic.
 */
public final class SceneEditor {
    private final SceneGraph graph;
    private final Limits limits;
    private final Instant now;
    private final NodeEditor nodes;

    public SceneEditor(SceneGraph graph, Limits limits, ModelLibrary library, Instant now) {
        this.graph = graph;
        this.limits = limits;
        this.now = now;
        this.nodes = new NodeEditor(graph, limits, library, () -> graph.clock().timeAt(now));
    }

    /** The stored mesh with this id, or a refusal that says it is missing. */
    public static MeshSource existingMesh(SceneGraph graph, String id) {
        MeshSource mesh = graph.meshes().get(id);
        if (mesh == null) {
            throw Refusal.missing("There is no mesh " + Refusal.quote(id) + ".");
        }
        return mesh;
    }

    /** For a command that does its own checks, as physics does. */
    public SceneGraph graph() {
        return graph;
    }

    /** The scene's time at this write. */
    public double time() {
        return graph.clock().timeAt(now);
    }

    public NodeEditor nodes() {
        return nodes;
    }

    public ControlEditor controls() {
        return new ControlEditor(graph);
    }

    public void setPoses(PoseBatch poses) {
        poses.applyTo(graph);
    }

    List<String> setJoints(JointBatch joints) {
        return joints.applyTo(graph);
    }

    /** Returns whether the mesh is new. */
    public boolean putMesh(String id, MeshSource mesh) {
        boolean isNew = !graph.meshes().containsKey(id);
        graph.writer().setMesh(id, mesh);
        return isNew;
    }

    public void patchMesh(String id, UnaryOperator<MeshSource> patch) {
        graph.writer().setMesh(id, patch.apply(existingMesh(graph, id)));
    }

    public void deleteMesh(String id) {
        existingMesh(graph, id);
        IntSet users = graph.meshUsers(id);
        if (!users.isEmpty()) {
            throw Refusal.conflict("Mesh " + Refusal.quote(id) + " is used by node "
                    + Refusal.quote(graph.id(users.iterator().nextInt()))
                    + (users.size() > 1 ? " and " + (users.size() - 1) + " more." : "."));
        }
        graph.writer().setMesh(id, null);
    }

    public void changeDisplay(UnaryOperator<Display> change) {
        Display display = change.apply(graph.display());
        if (display.up() != graph.display().up() && graph.nodeCount() > 0) {
            throw Refusal.conflict("up cannot change once the scene has nodes.").at("/up");
        }
        graph.writer().setDisplay(display);
    }

    /** Takes on the nodes, meshes, controls and display settings of another scene. The clock runs on. */
    public void become(SceneGraph source) {
        new SceneCopier(source, graph).copy(limits);
        controls().become(source.controls().rows());
    }

    boolean isEmpty() {
        return graph.nodeCount() == 0 && graph.meshes().isEmpty();
    }

    /** As {@link #become}, for a scene that is empty. */
    void fill(SceneRows source) {
        graph.writer().setDisplay(source.display);
        source.meshes.forEach(graph.writer()::setMesh);
        controls().become(source.controls);
        graph.writer().reserve(source.nodeCount());
        for (int row = 0; row < source.nodeCount(); row++) {
            SceneRows.Node node = source.node(row);
            graph.writer()
                    .create(
                            node.id(),
                            node.parent() == null ? SceneGraph.ROOT : graph.find(node.parent()),
                            node.pose(),
                            node.components());
        }
    }

    /** What is null runs on as it was. */
    public void setClock(@Nullable Double time, @Nullable Double speed, UnaryOperator<SceneClock.Span> span) {
        SceneClock clock = graph.clock();
        graph.writer()
                .setClock(new SceneClock(
                        time != null ? time : clock.timeAt(now),
                        speed != null ? speed : clock.speed(),
                        now,
                        span.apply(clock.span())));
    }
}
