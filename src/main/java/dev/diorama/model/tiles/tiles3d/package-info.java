/** Reads 3D Tiles, versions 1.0 and 1.1, from a zip. */
@NullMarked
package dev.diorama.model.tiles.tiles3d;

import org.jspecify.annotations.NullMarked;
