/** Cuts a picture's draw calls into slices of bounded work, between which the drawing can stop. */
@NullMarked
package dev.diorama.render.slice;

import org.jspecify.annotations.NullMarked;
