package dev.diorama.store.format;

import static dev.diorama.scene.SceneGraph.ROOT;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.MeshSource;
import dev.diorama.geometry.Pose;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.ChangeLog;
import dev.diorama.scene.Components;
import dev.diorama.scene.Display;
import dev.diorama.scene.SceneClock;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SceneRows;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one record: the changes of one revision, or as a snapshot those that build a whole scene from nothing. */
public final class Encoder implements ChangeLog {
    /** What this release writes. It reads all versions up to this one. */
    public static final int FORMAT_VERSION = 1;

    /** Components that a record has spelled out are named by number when they come again, up to this many. */
    static final int MOST_REMEMBERED = 4096;

    /** The graph whose changes are heard; a snapshot has none. */
    private final @Nullable SceneGraph graph;

    private final RecordWriter out;
    private final Map<Components, Integer> remembered = new HashMap<>();
    private final Set<Components.Placement> assets = new HashSet<>();
    private boolean posesOnly = true;

    public Encoder(SceneGraph graph) {
        this(graph, new RecordWriter());
    }

    private Encoder(@Nullable SceneGraph graph, RecordWriter out) {
        this.graph = graph;
        this.out = out;
    }

    /** Adds the snapshot to {@code pieces}, which must find its own room for them, and returns them. */
    public static List<byte[]> snapshot(SceneRows scene, List<byte[]> pieces) {
        Encoder encoder = new Encoder(null, new RecordWriter(pieces));
        encoder.displaySet(scene.display);
        encoder.clockSet(scene.clock);
        scene.meshes.forEach((id, mesh) -> encoder.meshSet(id, null, mesh));
        encoder.step(Op.RESERVE).count(scene.nodeCount());
        for (int row = 0; row < scene.nodeCount(); row++) {
            encoder.create(scene.node(row));
        }
        return encoder.finish();
    }

    /** Whether nothing but local poses has changed. */
    public boolean isPosesOnly() {
        return posesOnly;
    }

    /** The assets that replaying the record needs, though the scene may have let go of one before its end. */
    public Set<Components.Placement> assets() {
        return assets;
    }

    public List<byte[]> finish() {
        return out.finish();
    }

    @Override
    public void created(int node) {
        // A writtenAt of 0 stands for the record's own revision.
        create(new SceneRows.Node(
                graph().id(node),
                parentId(node),
                graph().pose(node),
                graph().components(node),
                graph().ordinal(node),
                0));
    }

    private void create(SceneRows.Node node) {
        step(Op.CREATE).text(node.id()).text(requireNonNullElse(node.parent(), ""));
        StoredPose.fromIdentity(node.pose()).write(out);
        components(node.components());
        out.count(node.ordinal()).count(node.writtenAt());
    }

    @Override
    public void removed(String id) {
        step(Op.REMOVE).text(id);
    }

    @Override
    public void reparented(int node) {
        step(Op.REPARENT).text(graph().id(node)).text(parentId(node));
    }

    @Override
    public void poseSet(int node, Pose pose) {
        StoredPose.of(pose).write(out.u8(Op.POSE).text(graph().id(node)));
    }

    @Override
    public void posesSet(
            int[] nodes, double @Nullable [] positions, double @Nullable [] rotations, double @Nullable [] scales) {
        int parts = (positions == null ? 0 : StoredPose.POSITION)
                | (rotations == null ? 0 : StoredPose.ROTATION)
                | (scales == null ? 0 : StoredPose.SCALE);
        for (int i = 0; i < nodes.length; i++) {
            out.u8(Op.POSE).text(graph().id(nodes[i])).u8(parts);
            numbers(positions, i, 3);
            numbers(rotations, i, 4);
            numbers(scales, i, 3);
        }
    }

    private void numbers(double @Nullable [] values, int index, int width) {
        for (int i = 0; values != null && i < width; i++) {
            out.f64(values[index * width + i]);
        }
    }

    @Override
    public void written(int node, boolean componentsDiffer) {
        if (componentsDiffer) {
            step(Op.COMPONENTS).text(graph().id(node));
            components(graph().components(node));
        } else {
            StoredPose.UNCHANGED.write(out.u8(Op.POSE).text(graph().id(node)));
        }
    }

    @Override
    public void meshSet(String id, @Nullable MeshSource before, @Nullable MeshSource mesh) {
        if (mesh == null) {
            step(Op.REMOVE_MESH).text(id);
        } else if (before != null) {
            MeshDraft.writeChange(before, mesh, step(Op.MESH_CHANGE).text(id));
        } else {
            StoredMesh.write(mesh, step(Op.MESH).text(id));
        }
    }

    @Override
    public void displaySet(Display display) {
        Values.write(display, step(Op.DISPLAY));
        if (display.environment() != null) {
            assets.add(display.environment().pin());
        }
    }

    @Override
    public void clockSet(SceneClock clock) {
        Values.write(clock, step(Op.CLOCK));
    }

    /** Starts a step that is more than a pose. */
    private RecordWriter step(int op) {
        posesOnly = false;
        return out.u8(op);
    }

    private SceneGraph graph() {
        return requireNonNull(graph);
    }

    private String parentId(int node) {
        return graph().parent(node) == ROOT ? "" : graph().id(graph().parent(node));
    }

    private void components(Components components) {
        Integer known = components.origin() == null ? remembered.get(components) : null;
        out.count(known == null ? 0 : known);
        if (known == null) {
            StoredComponents.write(components, out);
            noteAssets(components);
            if (components.origin() == null && remembered.size() < MOST_REMEMBERED) {
                remembered.put(components, remembered.size() + 1);
            }
        }
    }

    private void noteAssets(Components components) {
        if (components.model() != null) {
            assets.add(components.model());
        }
        MaterialOverride material = components.material();
        if (material != null && material.texture() != null) {
            assets.add(new Components.Placement(
                    material.texture().asset(), material.texture().hash()));
        }
    }
}
