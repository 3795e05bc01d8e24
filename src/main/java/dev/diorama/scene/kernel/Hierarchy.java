package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.LIVE;
import static dev.diorama.scene.kernel.NodeTable.MOVED;
import static dev.diorama.scene.kernel.NodeTable.NONE;
import static dev.diorama.scene.kernel.NodeTable.RESHAPED;
import static java.util.Objects.requireNonNull;

import dev.diorama.guard.HeapSizes;
import dev.diorama.scene.change.ChangeSet;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.slot.Renumbering;
import dev.diorama.scene.slot.SlotsById;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Creates, removes and reparents nodes, and keeps the indexes in step. A removed subtree is only unhooked until the
 * commit, so that undoing the removal needs no copy of it.
 */
public final class Hierarchy {
    public final ComponentIndex index;

    private final NodeTable nodes;
    private final Appearances appearances;
    private final SubtreeAabbs boxes;
    private final WorldPass worldPass;
    private final AppearancePass appearancePass;
    private final UndoJournal journal;
    private final SlotsById byId;
    private final IntArrayList removed = new IntArrayList();
    private long nextOrdinal;
    private long generation;

    public Hierarchy(
            NodeTable nodes,
            Appearances appearances,
            SubtreeAabbs boxes,
            WorldPass worldPass,
            AppearancePass appearancePass,
            UndoJournal journal) {
        this.index = new ComponentIndex(nodes.size);
        this.nodes = nodes;
        this.appearances = appearances;
        this.boxes = boxes;
        this.worldPass = worldPass;
        this.appearancePass = appearancePass;
        this.journal = journal;
        this.byId = new SlotsById(node -> requireNonNull(nodes.ids[node]));
    }

    public int size() {
        return byId.size();
    }

    /** Rises whenever an id stops naming the slot that it named. */
    long generation() {
        return generation;
    }

    public int find(String id) {
        return byId.find(id, NONE);
    }

    public int create(String id, int parent, Components components) {
        int node = insert(id, parent, components, nextOrdinal);
        journal.onRollback(node, () -> {
            unhook(node);
            free(node);
        });
        return node;
    }

    /** Creates a node with no journal entry. */
    public int insert(String id, int parent, Components components, long ordinal) {
        int node = nodes.allocate();
        nodes.ids[node] = id;
        nodes.components[node] = index.share(components);
        nodes.ordinals[node] = ordinal;
        nextOrdinal = Math.max(nextOrdinal, ordinal + 1);
        hook(node, parent, NONE);
        return node;
    }

    public void remove(int node) {
        int parent = nodes.parent(node);
        int next = nodes.nextSibling(node);
        unhook(node);
        removed.add(node);
        journal.onRollback(node, () -> {
            removed.popInt();
            hook(node, parent, next);
        });
    }

    /** Returns the depth of the deepest node that moved. */
    public int reparent(int node, int parent) {
        int oldParent = nodes.parent(node);
        int oldNext = nodes.nextSibling(node);
        journal.onRollback(node, () -> move(node, oldParent, oldNext));
        return move(node, parent, NONE);
    }

    public void setComponents(int node, Components components) {
        Components before = nodes.components[node];
        // Also journalled when nothing differs: the node counts as written.
        journal.onRollback(node, () -> swapComponents(node, before));
        swapComponents(node, components);
    }

    /** For components that differ in nothing that is drawn or handed down. The node counts as moved. */
    public void setUnseen(int node, Components components) {
        Components before = nodes.components[node];
        journal.onRollback(node, () -> replace(node, before));
        replace(node, components);
        worldPass.markMoved(node);
    }

    /** Frees what was removed, now that it cannot come back. */
    public void commit() {
        for (int i = 0; i < removed.size(); i++) {
            free(removed.getInt(i));
        }
        removed.clear();
    }

    /** Gives the nodes their new handles. Nothing may be stale or uncommitted. */
    public void renumber(Renumbering slots) {
        generation++;
        nodes.renumber(slots);
        boxes.renumber(slots);
        index.renumber(slots);
        byId.renumber(slots);
    }

    private void swapComponents(int node, Components components) {
        if (!components.equals(nodes.components[node])) {
            replace(node, components);
            appearancePass.markRestyled(node);
        }
    }

    private void replace(int node, Components components) {
        index.remove(node, nodes.components[node]);
        nodes.components[node] = index.share(components);
        index.add(node, nodes.components[node]);
    }

    private int move(int top, int parent, int before) {
        nodes.noteEdit(top, ChangeSet.REPARENTED);
        boxes.detach(top);
        worldPass.markIfDeferred(parent);
        boxes.attach(top, parent, before);
        worldPass.markMoved(top);
        appearancePass.markRestyled(top);
        int deepest = 0;
        for (int node = top; node != NONE; node = nodes.next(node, top)) {
            nodes.setDepth(node, nodes.depth(nodes.parent(node)) + 1);
            deepest = Math.max(deepest, nodes.depth(node));
            index.jointEdits += nodes.components[node].has(Joint.TYPE) ? 1 : 0;
        }
        return deepest;
    }

    private void hook(int top, int parent, int before) {
        worldPass.markIfDeferred(parent);
        boxes.attach(top, parent, before);
        for (int node = top; node != NONE; node = nodes.next(node, top)) {
            nodes.set(node, LIVE);
            nodes.setDepth(node, nodes.depth(nodes.parent(node)) + 1);
            byId.add(node);
            nodes.size.add(HeapSizes.of(nodes.ids[node]));
            index.add(node, nodes.components[node]);
            appearancePass.markRestyled(node);
        }
        worldPass.markMoved(top);
    }

    private void unhook(int top) {
        generation++;
        if (nodes.has(top, NodeTable.WITHIN_LOD | NodeTable.WITHIN_BILLBOARD)) {
            nodes.noteEdit(top, 0);
        }
        boxes.detach(top);
        for (int node = top; node != NONE; node = nodes.next(node, top)) {
            // The passes skip dead nodes, so a dirty flag left here would keep a restored node out of their lists.
            nodes.clear(node, LIVE | MOVED | RESHAPED);
            byId.remove(node);
            nodes.size.add(-HeapSizes.of(nodes.ids[node]));
            index.remove(node, nodes.components[node]);
        }
    }

    private void free(int top) {
        for (int node = top; node != NONE; node = nodes.next(node, top)) {
            nodes.changes.recorder.removed(nodes.ordinals[node]);
            boxes.dropTree(node);
            appearances.release(nodes.appearance(node));
            nodes.free(node);
        }
    }
}
