/** Wavefront OBJ, with its MTL materials. */
@NullMarked
package dev.diorama.model.obj;

import org.jspecify.annotations.NullMarked;
