/** Makes one tile's walkable surface from triangles. */
@NullMarked
package dev.diorama.navigation.tile;

import org.jspecify.annotations.NullMarked;
