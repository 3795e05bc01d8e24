/** Lays labels over a finished picture, with Java 2D and the machine's fonts. */
@NullMarked
package dev.diorama.render.label;

import org.jspecify.annotations.NullMarked;
