/** Models that are trees of tiles, of which only what a view or a query reaches is in memory. */
@NullMarked
package dev.diorama.scene.tiles;

import org.jspecify.annotations.NullMarked;
