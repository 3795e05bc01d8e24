/** Depth, id and normal images. */
@NullMarked
package dev.diorama.render.sensor;

import org.jspecify.annotations.NullMarked;
