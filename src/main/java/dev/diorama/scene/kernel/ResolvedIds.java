package dev.diorama.scene.kernel;

import dev.diorama.scene.change.IdList;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntFunction;

/** The slots of the id lists that were written lately. Only the writer uses it. */
public final class ResolvedIds {
    private static final int FEWEST_IDS_KEPT = 4096;
    private static final int BYTES_PER_ID = Integer.BYTES + Long.BYTES;

    private static final class Resolved {
        final int[] slots;
        final long[] refs;
        long generation;

        Resolved(int size) {
            slots = new int[size];
            refs = new long[size];
        }
    }

    private final NodeTable nodes;
    private final Hierarchy hierarchy;
    private final Map<IdList, Resolved> lists = new WeakHashMap<>();

    /** At least those in {@link #lists}. */
    private long idsKept;

    public ResolvedIds(NodeTable nodes, Hierarchy hierarchy) {
        this.nodes = nodes;
        this.hierarchy = hierarchy;
    }

    /** Refuses with what {@code missing} makes of the index of an id that names no node. The result must not be changed. */
    public int[] slotsOf(IdList list, IntFunction<RuntimeException> missing) {
        Resolved known = lists.get(list);
        if (known != null && known.generation == hierarchy.generation()) {
            return known.slots;
        }
        Resolved resolved = known != null ? known : new Resolved(list.size());
        for (int i = 0; i < list.size(); i++) {
            int node = known == null ? NodeTable.NONE : nodes.refs.resolve(known.refs[i]);
            node = node != NodeTable.NONE ? node : hierarchy.find(list.ids().get(i));
            if (node == NodeTable.NONE) {
                throw missing.apply(i);
            }
            resolved.slots[i] = node;
            resolved.refs[i] = nodes.refs.of(node);
        }
        resolved.generation = hierarchy.generation();
        if (known == null && list.isShared()) {
            keep(list, resolved);
        }
        return resolved.slots;
    }

    private void keep(IdList list, Resolved resolved) {
        if (idsKept > Math.max(FEWEST_IDS_KEPT, 2L * hierarchy.size())) {
            lists.clear();
            idsKept = 0;
        }
        lists.put(list, resolved);
        idsKept += list.size();
    }

    public long heapBytes() {
        return idsKept * BYTES_PER_ID;
    }
}
