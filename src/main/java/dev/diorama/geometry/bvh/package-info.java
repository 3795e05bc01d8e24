/** A bounding volume hierarchy over numbered items. */
@NullMarked
package dev.diorama.geometry.bvh;

import org.jspecify.annotations.NullMarked;
