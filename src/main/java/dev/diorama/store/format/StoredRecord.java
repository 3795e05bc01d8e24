package dev.diorama.store.format;

import dev.diorama.scene.change.IdList;
import java.util.Iterator;

/** The pieces of one record, and the way to the id lists that it names. */
public interface StoredRecord extends Iterator<byte[]> {
    /** The list that was stored under a revision. */
    IdList idList(long revision);
}
