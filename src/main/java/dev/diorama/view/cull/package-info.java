/** Culling by frustum, size and budget, and choosing detail. */
@NullMarked
package dev.diorama.view.cull;

import org.jspecify.annotations.NullMarked;
