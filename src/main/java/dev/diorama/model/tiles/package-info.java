/** Turns large uploads into tiled models, and opens those again. */
@NullMarked
package dev.diorama.model.tiles;

import org.jspecify.annotations.NullMarked;
