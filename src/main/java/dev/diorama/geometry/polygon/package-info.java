/** Normals, and the triangulation of outlines. */
@NullMarked
package dev.diorama.geometry.polygon;

import org.jspecify.annotations.NullMarked;
