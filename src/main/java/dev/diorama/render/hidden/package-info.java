/** Finds the triangles, lines and points that others hide, so that a software driver need not shade them. */
@NullMarked
package dev.diorama.render.hidden;

import org.jspecify.annotations.NullMarked;
