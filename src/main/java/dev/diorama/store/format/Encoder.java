package dev.diorama.store.format;

import static dev.diorama.scene.SceneGraph.ROOT;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SceneRows;
import dev.diorama.scene.body.Velocity;
import dev.diorama.scene.change.ChangeLog;
import dev.diorama.scene.change.IdList;
import dev.diorama.scene.change.PoseColumns;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.scene.control.Control;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Writes one record: the changes of one revision, or as a snapshot those that build a whole scene from nothing. */
public final class Encoder implements ChangeLog {
    /** What this release writes. It reads all versions up to this one. */
    public static final int FORMAT_VERSION = 2;

    /** Components that a record has spelled out are named by number when they come again, up to this many. */
    static final int MOST_REMEMBERED = 4096;

    /** {@code onlyColumns} has a bit for each part of the poses if the record holds nothing else, and is 0 otherwise. */
    public record SharedIds(IdList list, int onlyColumns) {}

    /** The graph whose changes are heard; a snapshot has none. */
    private final @Nullable SceneGraph graph;

    private final RecordWriter out;
    private final Map<Components, Integer> remembered = new HashMap<>();
    private final NamedAssets assets = new NamedAssets();
    private final List<MeshSource.Outline> pages = new ArrayList<>();
    private final Set<String> replacedPages = new HashSet<>();
    private final LiveCheck live = new LiveCheck();
    private final ToLongFunction<IdList> idsStoredAt;
    private @Nullable IdList sharedIds;
    private int sharedColumns;
    private int steps;
    private Display display;
    private boolean posesOnly = true;
    private long asOf;

    /** {@code idsStoredAt} gives the revision under which a list of ids is stored, or will be. */
    public Encoder(SceneGraph graph, ToLongFunction<IdList> idsStoredAt) {
        this(graph, idsStoredAt, new RecordWriter());
    }

    private Encoder(@Nullable SceneGraph graph, ToLongFunction<IdList> idsStoredAt, RecordWriter out) {
        this.idsStoredAt = idsStoredAt;
        this.graph = graph;
        this.out = out;
        this.display = graph == null ? Display.DEFAULT : graph.display();
    }

    /** One that hears no graph. {@code pieces} must find its own room for what is added to it. */
    static Encoder into(List<byte[]> pieces) {
        return new Encoder(null, ids -> StoredPoseColumns.IDS_FOLLOW, new RecordWriter(pieces));
    }

    /** Adds the snapshot to {@code pieces}, which must find its own room for them, and returns them. */
    public static List<byte[]> snapshot(SceneRows scene, List<byte[]> pieces) {
        return snapshot(scene, scene.meshes, pieces);
    }

    /** {@code meshes} are equal to the scene's own, and more of them may be paged. */
    public static List<byte[]> snapshot(SceneRows scene, Map<String, MeshSource> meshes, List<byte[]> pieces) {
        Encoder encoder = into(pieces);
        encoder.displaySet(scene.display);
        encoder.clockSet(scene.clock);
        meshes.forEach((id, mesh) -> encoder.meshSet(id, null, mesh));
        scene.controls.forEach(row -> StoredControl.write(
                        row.control(), encoder.step(Op.CONTROL_ROW).text(row.id()))
                .count(row.writtenAt())
                .count(row.setAt()));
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

    /** Whether the layout is as it was: see {@link LiveCheck}. */
    public boolean isLive() {
        return live.isLive();
    }

    /** The assets that replaying the record needs, though the scene may have let go of one before its end. */
    public Set<Components.Placement> assets() {
        return assets.all();
    }

    /** The paged meshes that the record names. */
    public List<MeshSource.Outline> pages() {
        return pages;
    }

    /** The hashes of the paged meshes that the record replaces or removes. */
    public Set<String> replacedPages() {
        return replacedPages;
    }

    /** The list of ids that the record names and does not hold, if any. */
    public @Nullable SharedIds sharedIds() {
        return sharedIds == null ? null : new SharedIds(sharedIds, steps == 1 ? sharedColumns : 0);
    }

    public List<byte[]> finish() {
        return out.finish();
    }

    @Override
    public void created(int node) {
        live.createdOrRemoved(graph().components(node));
        // A writtenAt of 0 stands for the record's own revision.
        create(new SceneRows.Node(
                graph().id(node), parentId(node), graph().pose(node), graph().written(node), graph().ordinal(node), 0));
    }

    private void create(SceneRows.Node node) {
        Joint joint = node.components().get(Joint.TYPE);
        create(
                node.id(),
                requireNonNullElse(node.parent(), ""),
                StoredPose.fromIdentity(node.pose()).withJoint(joint == null ? null : joint.value()),
                Joint.withValue(node.components(), null),
                node.ordinal(),
                node.writtenAt());
    }

    void create(String id, String parent, StoredPose pose, Components components, long ordinal, long writtenAt) {
        pose.write(step(Op.CREATE).text(id).text(parent));
        components(components);
        out.count(ordinal).count(writtenAt);
    }

    @Override
    public void removed(int node) {
        live.createdOrRemoved(graph().components(node));
        remove(graph().id(node));
    }

    void remove(String id) {
        step(Op.REMOVE).text(id);
    }

    @Override
    public void reparented(int node) {
        live.layoutChanged();
        step(Op.REPARENT).text(graph().id(node)).text(parentId(node));
    }

    @Override
    public void poseSet(int node, Pose pose) {
        pose(graph().id(node), StoredPose.of(pose));
    }

    @Override
    public void jointSet(int node, double value) {
        pose(graph().id(node), StoredPose.UNCHANGED.withJoint(value));
    }

    @Override
    public void velocitySet(int node, Velocity velocity) {
        pose(graph().id(node), StoredPose.UNCHANGED.withVelocity(velocity));
    }

    void pose(String id, StoredPose pose) {
        steps++;
        pose.write(out.u8(Op.POSE).text(id));
    }

    @Override
    public void posesSet(PoseColumns poses) {
        steps++;
        long storedAt = StoredPoseColumns.IDS_FOLLOW;
        if (poses.ids().isShared() && sharedIds == null) {
            sharedIds = poses.ids();
            sharedColumns = (poses.positions() == null ? 0 : StoredPose.POSITION)
                    | (poses.rotations() == null ? 0 : StoredPose.ROTATION)
                    | (poses.scales() == null ? 0 : StoredPose.SCALE)
                    | (poses.joints() == null ? 0 : StoredPose.JOINT);
            storedAt = idsStoredAt.applyAsLong(sharedIds);
        }
        StoredPoseColumns.write(poses, storedAt, out.u8(Op.POSE_COLUMNS));
    }

    @Override
    public void written(int node, Components before) {
        Components after = graph().components(node);
        if (after.equals(before)) {
            pose(graph().id(node), StoredPose.UNCHANGED);
        } else {
            live.rewritten(graph().id(node), before, after);
            components(graph().id(node), after);
        }
    }

    void components(String id, Components components) {
        step(Op.COMPONENTS).text(id);
        components(components);
    }

    @Override
    public void meshSet(String id, @Nullable MeshSource before, @Nullable MeshSource mesh) {
        if (before != null && before.outline() != null) {
            replacedPages.add(before.mesh().hash());
        }
        MeshSource.Outline paged = mesh == null ? null : mesh.outline();
        if (mesh == null) {
            live.layoutChanged();
            step(Op.REMOVE_MESH).text(id);
        } else if (paged != null) {
            live.layoutChanged();
            pages.add(paged);
            StoredOutline.write(paged, step(Op.PAGED_MESH).text(id));
        } else if (before == null || !before.isLoaded()) {
            live.layoutChanged();
            StoredMesh.write(mesh, step(Op.MESH).text(id));
        } else {
            MeshChange.write(before, mesh, step(Op.MESH_CHANGE).text(id));
        }
    }

    void meshChange(String id, MeshChange change) {
        change.write(step(Op.MESH_CHANGE).text(id));
    }

    @Override
    public void displaySet(Display changed) {
        live.displaySet(display, changed);
        display = changed;
        if (changed.physics().equals(Display.Physics.DEFAULT)) {
            Values.write(changed, step(Op.DISPLAY));
        } else {
            Values.write(changed, step(Op.DISPLAY_WITH_PHYSICS));
            Values.write(changed.physics(), out);
        }
        assets.add(changed);
    }

    @Override
    public void clockSet(SceneClock clock) {
        live.layoutChanged();
        if (clock.span().equals(SceneClock.Span.OPEN)) {
            Values.write(clock, step(Op.CLOCK));
        } else {
            Values.write(clock, step(Op.CLOCK_WITH_SPAN));
            Values.write(clock.span(), out);
        }
    }

    @Override
    public void controlSet(String id, @Nullable Control control) {
        live.layoutChanged();
        if (control == null) {
            step(Op.REMOVE_CONTROL).text(id);
        } else {
            StoredControl.write(control, step(Op.CONTROL).text(id));
        }
    }

    @Override
    public void controlValueSet(String id, @Nullable Object value) {
        StoredControl.writeValue(value, step(Op.CONTROL_VALUE).text(id));
    }

    /** Says which revision made the steps that follow. */
    Encoder asOf(long revision) {
        if (revision != asOf) {
            asOf = revision;
            out.u8(Op.AS_OF).count(revision);
        }
        return this;
    }

    /** Starts a step that is more than a pose. */
    private RecordWriter step(int op) {
        posesOnly = false;
        steps++;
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
            assets.add(components);
            if (components.origin() == null && remembered.size() < MOST_REMEMBERED) {
                remembered.put(components, remembered.size() + 1);
            }
        }
    }
}
