package dev.diorama.query;

import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Memory;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Bodies that were copied from a scene, to be searched once its lock is let go. */
final class Bodies<T extends Bodies.Boxed> implements Iterable<T> {
    /** Something that was copied from a scene with its box in the world. */
    interface Boxed {
        double[] box();
    }

    private static final int BETWEEN_MEMORY_CHECKS = 1 << 14;
    private static final int BYTES_PER_BODY = 256;

    /** Around them all. */
    final double[] box = Boxes.newEmpty();

    private final List<T> list = new ArrayList<>();
    private @Nullable Bvh tree;

    void add(T body) {
        if (list.size() % BETWEEN_MEMORY_CHECKS == BETWEEN_MEMORY_CHECKS - 1) {
            Memory.reserve((long) BETWEEN_MEMORY_CHECKS * BYTES_PER_BODY, "Copying the nodes for a query");
        }
        list.add(body);
        Boxes.include(box, 0, body.box(), 0);
    }

    boolean isEmpty() {
        return list.isEmpty();
    }

    @Override
    public Iterator<T> iterator() {
        return list.iterator();
    }

    /**
     * Visits bodies, the more promising first. {@code rank} gives a box a number that is no less for any box within it,
     * and what has a rank that is not {@code wanted} when its turn comes is passed over.
     */
    void search(ToDoubleFunction<double[]> rank, DoublePredicate wanted, Consumer<T> visitor) {
        if (!list.isEmpty() && wanted.test(rank.applyAsDouble(box))) {
            search(tree(), Bvh.ROOT, new double[Boxes.STRIDE], rank, wanted, visitor);
        }
    }

    private void search(
            Bvh branches,
            int branch,
            double[] scratch,
            ToDoubleFunction<double[]> rank,
            DoublePredicate wanted,
            Consumer<T> visitor) {
        int first = branches.first(branch);
        if (branches.isLeaf(branch)) {
            visitor.accept(list.get(branches.item(first)));
            return;
        }
        branches.box(first, scratch);
        double left = rank.applyAsDouble(scratch);
        branches.box(first + 1, scratch);
        double right = rank.applyAsDouble(scratch);
        for (int turn = 0; turn < 2; turn++) {
            int side = right < left ? 1 - turn : turn;
            if (wanted.test(side == 0 ? left : right)) {
                search(branches, first + side, scratch, rank, wanted, visitor);
            }
        }
    }

    private Bvh tree() {
        if (tree == null) {
            Bvh.requireRoom(list.size());
            double[] boxes = new double[list.size() * Boxes.STRIDE];
            for (int i = 0; i < list.size(); i++) {
                Boxes.copy(list.get(i).box(), 0, boxes, i * Boxes.STRIDE);
            }
            tree = Bvh.over(boxes, list.size(), 1);
        }
        return tree;
    }
}
