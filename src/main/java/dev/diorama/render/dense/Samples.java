package dev.diorama.render.dense;

import static java.util.Objects.requireNonNull;

import dev.diorama.render.gpu.Tile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The nearest triangle at each sample of a band of a viewport, in square blocks that are made when first hit. Any
 * threads may fill it at once, and the result does not depend on their order.
 */
final class Samples {
    static final int SIDE_BITS = 3;
    static final int SIDE = 1 << SIDE_BITS;

    /** Places in a pixel count in steps of this many bits, as they do in Mesa. */
    static final int STEP_BITS = 8;

    static final int STEPS = 1 << STEP_BITS;

    /** The x and y of each sample of a pixel, in steps. The four are the standard ones, which Mesa has too. */
    static final int[] CENTER = {128, 128};

    static final int[] FOUR = {96, 32, 224, 96, 32, 160, 160, 224};

    private static final VarHandle HIT = MethodHandles.arrayElementVarHandle(long[].class);

    final int[] pattern;
    final int perPixel;
    final Tile band;
    private final int columns;
    private final AtomicReferenceArray<long @Nullable []> blocks;

    /** The band starts at a whole block. */
    Samples(Tile band, int[] pattern) {
        this.band = band;
        this.pattern = pattern;
        perPixel = pattern.length / 2;
        columns = (band.width() + SIDE - 1) / SIDE;
        blocks = new AtomicReferenceArray<>(columns * ((band.height() + SIDE - 1) / SIDE));
    }

    int perBlock() {
        return SIDE * SIDE * perPixel;
    }

    /** A hit has the inverse of its depth above its triangle's number, so the nearest is the greatest, and then the latest. */
    void offer(int x, int y, int sample, float inverseDepth, int triangle) {
        int number = ((y - band.y()) >> SIDE_BITS) * columns + (x >> SIDE_BITS);
        long[] block = blocks.get(number);
        if (block == null) {
            blocks.compareAndSet(number, null, new long[perBlock()]);
            block = hits(number);
        }
        int at = ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) * perPixel + sample;
        long hit = (long) Float.floatToRawIntBits(inverseDepth) << Integer.SIZE | triangle;
        long known = (long) HIT.getOpaque(block, at);
        while (hit > known && !HIT.compareAndSet(block, at, known, hit)) {
            known = (long) HIT.getOpaque(block, at);
        }
    }

    static int triangleOf(long hit) {
        return (int) hit;
    }

    static float inverseDepthOf(long hit) {
        return Float.intBitsToFloat((int) (hit >>> Integer.SIZE));
    }

    /** The numbers of the blocks that were hit. */
    int[] filled() {
        return IntStream.range(0, blocks.length())
                .filter(block -> blocks.get(block) != null)
                .toArray();
    }

    /** Row by row from the bottom, with each pixel's samples together; 0 where there is none. */
    long[] hits(int block) {
        return requireNonNull(blocks.get(block));
    }

    int left(int block) {
        return block % columns * SIDE;
    }

    int bottom(int block) {
        return band.y() + block / columns * SIDE;
    }
}
