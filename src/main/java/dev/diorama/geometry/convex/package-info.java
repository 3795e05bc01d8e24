/** Exact distances between convex solids, and between solids that are made of convex pieces. */
@NullMarked
package dev.diorama.geometry.convex;

import org.jspecify.annotations.NullMarked;
