package dev.diorama.model.tiles.pack;

import dev.diorama.scene.tiles.TileTree;
import java.util.List;

/**
 * A tile while its model is being imported.
 *
 * @param content what the model's format needs to load the tile
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody compares these.
public record TileDraft(TileTree.Entry entry, byte[] content, List<TileDraft> children) {
    /** What a draft takes in the heap beside its content, until its index has been written. */
    public static final int BYTES = 500;
}
