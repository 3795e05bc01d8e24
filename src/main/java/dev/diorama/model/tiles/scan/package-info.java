/** Reads LAS, LAZ, PCD and PLY point by point. */
@NullMarked
package dev.diorama.model.tiles.scan;

import org.jspecify.annotations.NullMarked;
