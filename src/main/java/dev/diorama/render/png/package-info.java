/** Encoding PNGs. */
@NullMarked
package dev.diorama.render.png;

import org.jspecify.annotations.NullMarked;
