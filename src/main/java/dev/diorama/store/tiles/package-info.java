/** The packs of tiled models, in the store. */
@NullMarked
package dev.diorama.store.tiles;

import org.jspecify.annotations.NullMarked;
