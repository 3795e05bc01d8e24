package dev.diorama.model.tiles.tiles3d;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.model.tiles.pack.Blob;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/**
 * What the index has of one tile of 3D Tiles. It is stored as JSON, so a field keeps its name for good.
 *
 * @param transform packed, from the tile to the tileset
 * @param images the hashes of its textures
 * @param heapBytes what its pieces take once they are loaded
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody compares these.
record StoredTile(double[] transform, UpAxis gltfUp, List<File> files, List<String> images, long heapBytes) {
    /** {@code sides} are the buffers and images that it names, by its own names for them. */
    record File(Blob content, Map<String, Blob> sides) {}

    static StoredTile from(byte[] stored) {
        return JsonMapper.shared().readValue(stored, StoredTile.class);
    }

    byte[] toStored() {
        return JsonMapper.shared().writeValueAsBytes(this);
    }
}
