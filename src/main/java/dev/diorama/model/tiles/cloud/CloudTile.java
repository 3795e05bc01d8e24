package dev.diorama.model.tiles.cloud;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.model.tiles.pack.Blob;
import dev.diorama.model.tiles.pack.TileIndex;
import java.nio.ByteBuffer;

/**
 * What the index has of one tile of a cloud.
 *
 * @param bounds of its own points
 * @param splatSize the side of the squares with which its points close their surfaces
 */
record CloudTile(Blob points, Aabb bounds, double splatSize) {
    /** In the heap, a point that is drawn has a position, a colour and an index. */
    static final int BYTES_A_POINT = 3 * Double.BYTES + 4 * Float.BYTES + Integer.BYTES + 1;

    static CloudTile from(byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored);
        return new CloudTile(Blob.from(in), TileIndex.box(in), in.getDouble());
    }

    byte[] toStored() {
        ByteBuffer out = ByteBuffer.allocate(Blob.BYTES + (Boxes.STRIDE + 1) * Double.BYTES);
        return TileIndex.put(bounds, points.putIn(out)).putDouble(splatSize).array();
    }
}
