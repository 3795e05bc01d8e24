/**
 * Rays, overlaps, collisions and distances, exact to the triangle. A query has two steps: the first, under the scene's
 * read lock, copies what may matter; the second needs the scene no more.
 */
@NullMarked
package dev.diorama.query;

import org.jspecify.annotations.NullMarked;
