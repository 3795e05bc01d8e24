/** The stored form of a tiled model, and the temporary files that it is made in. */
@NullMarked
package dev.diorama.model.tiles.pack;

import org.jspecify.annotations.NullMarked;
