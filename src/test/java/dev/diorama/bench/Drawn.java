package dev.diorama.bench;

import dev.diorama.render.Picture;
import java.util.BitSet;

/** A picture that one side of the thumbnail benchmark made, and how long it took from the file to the PNG. */
@SuppressWarnings("ArrayRecordComponent")
record Drawn(byte[] png, double millis) {
    static Drawn since(long startNanos, byte[] png) {
        return new Drawn(png, (System.nanoTime() - startNanos) / 1e6);
    }

    /** The pixels that are not of the colour in the corner. */
    BitSet silhouette() {
        Picture picture = Picture.of(png);
        Picture.Rgba corner = picture.at(0, 0);
        BitSet covered = new BitSet();
        for (int i = 0; i < picture.width() * picture.height(); i++) {
            Picture.Rgba pixel = picture.at(i % picture.width(), i / picture.width());
            covered.set(i, !pixel.isNear(corner.red(), corner.green(), corner.blue(), corner.alpha(), 1));
        }
        return covered;
    }

    /** Of the pixels that either silhouette has, the share that both have. */
    static double overlap(BitSet one, BitSet other) {
        BitSet both = (BitSet) one.clone();
        both.and(other);
        return (double) both.cardinality() / (one.cardinality() + other.cardinality() - both.cardinality());
    }
}
