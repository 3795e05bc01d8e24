/** Chooses the tiles that a view draws of each tiled model. */
@NullMarked
package dev.diorama.view.tiles;

import org.jspecify.annotations.NullMarked;
