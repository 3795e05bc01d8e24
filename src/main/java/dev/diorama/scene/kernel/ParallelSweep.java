package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.NONE;

import dev.diorama.scene.slot.ParallelFor;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * A sweep of the whole scene on several threads. One thread does the first few levels; the subtrees below them are
 * shared out one by one if they are large, and else by stretches of slots, so that nobody has to list them first.
 */
final class ParallelSweep {
    private static final int ENOUGH_SUBTREES = 64;
    private static final int MOST_UPPER_LEVELS = 32;
    private static final int SLOTS_PER_PIECE = 1024;
    private static final int LARGE_SUBTREE = 128;

    private final NodeTable nodes;
    private final SubtreeAabbs boxes;
    private final SubtreeSweep[] sweeps = new SubtreeSweep[ParallelFor.SIZE];
    private final IntArrayList upper = new IntArrayList();

    /** Empty unless the subtrees are large. */
    private final IntArrayList tops = new IntArrayList();

    ParallelSweep(NodeTable nodes, SubtreeAabbs boxes) {
        this.nodes = nodes;
        this.boxes = boxes;
    }

    /** What the other threads count and find ends up in {@code own}'s matrices. */
    void run(SubtreeSweep own) {
        int depth = enterUpperLevels(own);
        int pieces = tops.isEmpty() ? (nodes.slotLimit() - 1) / SLOTS_PER_PIECE + 1 : tops.size();
        ParallelFor.share(pieces, (worker, piece) -> {
            if (sweeps[worker] == null) {
                // Made by its thread, so that no two threads' counters share a cache line.
                sweeps[worker] = own.another();
            }
            int from = tops.isEmpty() ? piece * SLOTS_PER_PIECE : tops.getInt(piece);
            int to = tops.isEmpty() ? Math.min(from + SLOTS_PER_PIECE, nodes.slotLimit()) : from + 1;
            sweeps[worker].runAmongSlots(from, to, depth, NONE);
        });
        for (SubtreeSweep sweep : sweeps) {
            if (sweep != null) {
                sweep.mendTrees();
                own.matrices.absorb(sweep.matrices);
            }
        }
        Arrays.fill(sweeps, null);
        while (!upper.isEmpty()) {
            int node = upper.popInt();
            nodes.clear(node, NodeTable.MOVED | NodeTable.RESHAPED);
            boxes.refitWithTree(node);
            if (node != NodeTable.ROOT) {
                boxes.noteIfMisfiled(node);
            }
        }
    }

    /** Returns the depth of the subtrees' tops. */
    private int enterUpperLevels(SubtreeSweep own) {
        upper.clear();
        tops.clear();
        upper.add(NodeTable.ROOT);
        int from = 0;
        for (int depth = 1; ; depth++) {
            int to = upper.size();
            int below = 0;
            for (int i = from; i < to; i++) {
                own.enter(upper.getInt(i));
                below += nodes.childCount(upper.getInt(i));
            }
            if (below >= ENOUGH_SUBTREES || depth > MOST_UPPER_LEVELS) {
                if (below <= nodes.slotLimit() / LARGE_SUBTREE) {
                    listTops(from, to);
                }
                return depth;
            }
            for (; from < to; from++) {
                for (int child = nodes.firstChild(upper.getInt(from));
                        child != NONE;
                        child = nodes.nextSibling(child)) {
                    upper.add(child);
                }
            }
        }
    }

    private void listTops(int fromUpper, int toUpper) {
        for (int i = fromUpper; i < toUpper; i++) {
            nodes.forEachChild(upper.getInt(i), tops::add);
        }
    }
}
