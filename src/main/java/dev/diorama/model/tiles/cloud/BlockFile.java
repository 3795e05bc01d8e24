package dev.diorama.model.tiles.cloud;

import dev.diorama.model.tiles.pack.ScratchFile;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Blocks of points on disk. The room of one that was taken back is used again, so the file never outgrows the cloud. */
final class BlockFile implements AutoCloseable {
    static final int POINTS_A_BLOCK = 2048;
    static final int BLOCK_BYTES = POINTS_A_BLOCK * Points.BYTES_EACH;

    private final ScratchFile file = ScratchFile.create();
    private final ByteBuffer bytes = ByteBuffer.allocate(BLOCK_BYTES).order(ByteOrder.nativeOrder());
    private final IntArrayList free = new IntArrayList();
    private int blocks;

    /** Returns the block's number. */
    int put(Points points) {
        int block = free.isEmpty() ? blocks++ : free.popInt();
        bytes.clear().asLongBuffer().put(points.numbers);
        file.write((long) block * BLOCK_BYTES, bytes);
        return block;
    }

    void take(int block, int count, Points into) {
        file.read((long) block * BLOCK_BYTES, bytes.clear());
        bytes.flip().asLongBuffer().get(into.numbers);
        into.count = count;
        free.add(block);
    }

    @Override
    public void close() {
        file.close();
    }
}
