package dev.diorama.model.tiles.cloud;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Caller;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The points of one cell of the octree. It is filled, sealed, and then drained once. */
final class Bucket implements PointSource.Sink {
    final double[] box = Boxes.newEmpty();
    long count;

    private final @Nullable BlockFile file;
    private final IntArrayList onDisk = new IntArrayList();
    private final Queue<Points> inHeap = new ArrayDeque<>();
    private @Nullable Points open;

    /** Without a file it keeps its points in the heap. */
    Bucket(@Nullable BlockFile file) {
        this.file = file;
    }

    @Override
    public void add(double x, double y, double z, long attributes) {
        Points block = open;
        if (block == null) {
            block = new Points(BlockFile.POINTS_A_BLOCK);
            open = block;
        }
        block.add(x, y, z, attributes);
        Points.include(box, x, y, z);
        count++;
        if (block.isFull()) {
            putAway(block);
        }
    }

    void seal() {
        if (open != null && open.count > 0) {
            putAway(open);
        }
        open = null;
    }

    private void putAway(Points block) {
        if (file == null) {
            inHeap.add(block);
            open = null;
        } else {
            onDisk.add(file.put(block));
            block.count = 0;
        }
    }

    /** Hands the points on a block at a time, each of which is good only during the call. */
    void drain(Consumer<Points> taker) {
        if (file == null) {
            while (!inHeap.isEmpty()) {
                taker.accept(inHeap.remove());
            }
            return;
        }
        Points block = new Points(BlockFile.POINTS_A_BLOCK);
        for (int i = 0; i < onDisk.size(); i++) {
            Caller.current().requirePresent();
            long left = count - (long) i * BlockFile.POINTS_A_BLOCK;
            file.take(onDisk.getInt(i), (int) Math.min(left, BlockFile.POINTS_A_BLOCK), block);
            taker.accept(block);
        }
    }
}
