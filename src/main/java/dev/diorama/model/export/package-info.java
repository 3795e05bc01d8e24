/** Writes a scene as a GLB. */
@NullMarked
package dev.diorama.model.export;

import org.jspecify.annotations.NullMarked;
