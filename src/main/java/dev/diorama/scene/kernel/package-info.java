/** The flat arrays of the hierarchy and the passes over them. Only {@code dev.diorama.scene} may use these. */
@NullMarked
package dev.diorama.scene.kernel;

import org.jspecify.annotations.NullMarked;
