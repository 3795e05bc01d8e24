package dev.diorama.scene;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.body.RigidBody;
import dev.diorama.scene.body.Velocity;
import dev.diorama.scene.change.ChangeLog;
import dev.diorama.scene.change.IdList;
import dev.diorama.scene.change.PoseColumns;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.scene.control.Control;
import dev.diorama.scene.kernel.AppearancePass;
import dev.diorama.scene.kernel.Defragmenter;
import dev.diorama.scene.kernel.Hierarchy;
import dev.diorama.scene.kernel.JointTable;
import dev.diorama.scene.kernel.LocalPoses;
import dev.diorama.scene.kernel.NodeTable;
import dev.diorama.scene.kernel.ResolvedIds;
import dev.diorama.scene.kernel.UndoJournal;
import dev.diorama.scene.kernel.WorldMatrices;
import dev.diorama.scene.slot.Renumbering;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Changes a {@link SceneGraph}. Changes pile up until {@link #commit} keeps them or {@link #rollback} undoes them all;
 * {@link #seal} divides them into revisions, so that several can wait for one write to disk. It trusts its caller to have
 * checked ids, cycles and limits.
 */
public final class SceneWriter {
    public static final int AMBIGUOUS = JointTable.AMBIGUOUS;

    private final SceneGraph graph;
    private final NodeTable nodes;
    private final UndoJournal journal;
    private final Hierarchy hierarchy;
    private final LocalPoses poses;
    private final AppearancePass appearancePass;
    private final WorldMatrices matrices;
    private final Animator animator;
    private final Defragmenter defragmenter;
    private final ResolvedIds resolvedIds;

    private long chargedScratchBytes;
    private @Nullable ChangeLog log;
    private @Nullable Runnable follower;

    SceneWriter(SceneGraph graph) {
        this.graph = graph;
        this.nodes = graph.nodes;
        this.journal = graph.journal;
        this.hierarchy = graph.hierarchy;
        this.poses = graph.poses;
        this.appearancePass = graph.appearancePass;
        this.matrices = graph.matrices;
        this.animator = graph.animator;
        this.defragmenter = graph.defragmenter;
        this.resolvedIds = new ResolvedIds(nodes, hierarchy);
    }

    /** The nodes with these ids, for the writer, who must not change the result. See {@link ResolvedIds#slotsOf}. */
    public int[] findAll(IdList ids, IntFunction<RuntimeException> missing) {
        return resolvedIds.slotsOf(ids, missing);
    }

    /** Tells {@code changes} of each change from now on; null stops that. Undoing is not told. */
    public void logTo(@Nullable ChangeLog changes) {
        log = changes;
    }

    public void setDisplay(Display changed) {
        Display before = graph.display;
        journal.onRollback(ROOT, () -> storeDisplay(before));
        storeDisplay(changed);
        if (log != null) {
            log.displaySet(changed);
        }
    }

    private void storeDisplay(Display changed) {
        nodes.size.retain(changed);
        nodes.size.release(graph.display);
        graph.display = changed;
    }

    public void setClock(SceneClock changed) {
        SceneClock before = graph.clock;
        journal.onRollback(ROOT, () -> graph.clock = before);
        graph.clock = changed;
        if (log != null) {
            log.clockSet(changed);
        }
    }

    /** Stores a control, or with null removes one. Its value does not count as set. */
    public void setControl(String id, @Nullable Control control) {
        journal.onRollback(ROOT, graph.controls.put(id, control));
        if (log != null) {
            log.controlSet(id, control);
        }
    }

    public void setControlValue(String id, @Nullable Object value) {
        journal.onRollback(ROOT, graph.controls.setValue(id, value));
        if (log != null) {
            log.controlValueSet(id, value);
        }
    }

    /** Brings back a control that was stored. This cannot be undone. */
    public void restoreControl(ControlTable.Row row) {
        graph.controls.restore(row);
    }

    /** Stores a mesh, or with null removes one that no node uses. */
    public void setMesh(String id, @Nullable MeshSource mesh) {
        MeshSource before = graph.meshes.get(id);
        journal.onRollback(ROOT, () -> storeMesh(id, before));
        storeMesh(id, mesh);
        if (log != null) {
            log.meshSet(id, before, mesh);
        }
        charge();
    }

    private void storeMesh(String id, @Nullable MeshSource mesh) {
        MeshSource before = mesh == null ? graph.meshes.remove(id) : graph.meshes.put(id, mesh);
        if (mesh != null) {
            nodes.size.retain(mesh);
            graph.meshHashes.merge(mesh.mesh().hash(), 1, Integer::sum);
        }
        if (before != null) {
            nodes.size.release(before);
            graph.meshHashes.computeIfPresent(before.mesh().hash(), (hash, count) -> count > 1 ? count - 1 : null);
        }
        hierarchy.index.meshUsers(id).forEach(appearancePass::markRestyled);
    }

    /** Makes room for many new nodes at once, or refuses if they would not fit in memory. */
    public void reserve(int moreNodes) {
        nodes.reserve(moreNodes);
    }

    public int create(String id, int parent, Pose pose, Components components) {
        int node = hierarchy.create(id, parent, Joint.withValue(components, null));
        poses.store(node, pose);
        storeJoint(node, components);
        if (log != null) {
            log.created(node);
        }
        charge();
        return node;
    }

    private void storeJoint(int node, Components components) {
        Joint joint = components.get(Joint.TYPE);
        if (joint != null) {
            graph.joints.store(node, requireNonNullElse(joint.value(), 0.0));
        }
    }

    /** Removes a node with its subtree. */
    public void remove(int node) {
        hierarchy.remove(node);
        animator.structureChanged();
        if (log != null) {
            log.removed(node);
        }
    }

    /** Makes a node the last child of another, keeping its local pose; returns the depth of its deepest descendant. */
    public int reparent(int node, int parent) {
        int deepest = hierarchy.reparent(node, parent);
        if (log != null) {
            log.reparented(node);
        }
        return deepest;
    }

    public void setPose(int node, Pose pose) {
        if (poses.set(node, pose) && log != null) {
            log.poseSet(node, pose);
        }
    }

    /** Writes the joints of the nodes in {@code targets}, or else their poses, none of which may be a matrix. */
    public void setPoses(int[] targets, PoseColumns columns) {
        double[] values = columns.joints();
        if (values == null) {
            poses.setMany(targets, columns.positions(), columns.rotations(), columns.scales());
        }
        for (int i = 0; values != null && i < targets.length; i++) {
            graph.joints.set(targets[i], values[i]);
        }
        if (log != null) {
            log.posesSet(columns);
        }
    }

    /** The node counts as written even if nothing differs. */
    public void setComponents(int node, Components components) {
        Components before = graph.components(node);
        Joint joint = components.get(Joint.TYPE);
        Double value = joint == null ? null : joint.value();
        // A mimic joint's value is in no log, so one that changes its kind must have its value written down.
        if (joint != null && value == null && !joint.equals(before.get(Joint.TYPE))) {
            value = before.has(Joint.TYPE) ? graph.jointValue(node) : 0.0;
        }
        hierarchy.setComponents(node, Joint.withValue(components, null));
        if (log != null) {
            log.written(node, before);
        }
        if (value != null) {
            setJoint(node, value);
        }
        charge();
    }

    /** A mimic joint goes on following its leader. */
    public void setJoint(int node, double value) {
        graph.joints.set(node, value);
        if (log != null) {
            log.jointSet(node, value);
        }
    }

    /** The node must be a rigid body. It is logged as a pose is, and restyles nothing. */
    public void setVelocity(int node, Velocity velocity) {
        Components before = graph.components(node);
        RigidBody body = requireNonNull(before.get(RigidBody.TYPE));
        hierarchy.setUnseen(
                node,
                before.toBuilder().set(RigidBody.TYPE, body.moving(velocity)).build());
        if (log != null) {
            log.velocitySet(node, velocity);
        }
        charge();
    }

    /** The node whose joint has a name, at or below {@code top}; or {@link SceneGraph#NONE}, or {@link #AMBIGUOUS}. */
    public int findJoint(int top, String name) {
        return graph.joints.find(top, name);
    }

    /** Makes the changes since the last seal one revision, or refuses, in which case the caller must undo them. */
    public void seal(long newRevision) {
        graph.settle();
        int overflowed = matrices.overflowedNode();
        if (overflowed != NONE) {
            throw Refusal.invalid("The world matrix of node " + Refusal.quote(graph.id(overflowed))
                    + " would hold numbers over " + Limits.LARGEST_NUMBER + "; check the scales above it.");
        }
        matrices.forgetOverflow();
        charge();
        journal.seal(newRevision);
        graph.controls.seal(newRevision);
    }

    /** Keeps the sealed revisions. There must be one at least, and no change after the last. */
    public void commit() {
        keep();
        nodes.changes.publish(graph.nodeCount());
        Renumbering slots = defragmenter.plan(graph.nodeCount());
        if (slots != null) {
            hierarchy.renumber(slots);
            graph.joints.settle();
            animator.structureChanged();
            graph.numbering++;
        }
    }

    private void keep() {
        graph.revision = journal.commit();
        hierarchy.commit();
        settleAccount();
    }

    private long scratchBytes() {
        return journal.heapBytes() + nodes.changes.heapBytes() + resolvedIds.heapBytes() + poses.heapBytes();
    }

    private void settleAccount() {
        nodes.size.add(scratchBytes() - chargedScratchBytes);
        chargedScratchBytes = scratchBytes();
        nodes.size.settle();
    }

    /** Seals and keeps one revision. */
    public void commit(long newRevision) {
        seal(newRevision);
        commit();
    }

    /** Undoes the changes since the last seal. */
    public void rollbackUnsealed() {
        journal.rollbackUnsealed();
        graph.joints.deriveAll();
        animator.structureChanged();
        graph.settle(false);
        matrices.forgetOverflow();
    }

    /** Undoes all changes since the last commit. */
    public void rollback() {
        journal.rollback();
        rollbackUnsealed();
        settleAccount();
    }

    /** Asks whoever replays stored revisions to finish each one, and then to run this; null stops that. */
    public void followReplay(@Nullable Runnable afterEach) {
        follower = afterEach;
    }

    public @Nullable Runnable follower() {
        return follower;
    }

    /** Brings back a node that was stored. This cannot be undone. */
    public void restore(String id, int parent, Pose pose, Components components, long ordinal, long writtenAt) {
        int node = hierarchy.insert(id, parent, Joint.withValue(components, null), ordinal);
        poses.store(node, pose);
        storeJoint(node, components);
        nodes.writtenAt[node] = writtenAt;
        charge();
    }

    private void charge() {
        nodes.size.charge(0, "The scene");
    }

    /**
     * Keeps a stored revision without working out what follows from it, so that a long log costs one pass and not one
     * for each revision. The graph is not fit to share until a {@link #commit(long)} has followed.
     */
    public void commitReplayed(long storedRevision) {
        journal.seal(storedRevision);
        graph.controls.seal(storedRevision);
        keep();
    }
}
