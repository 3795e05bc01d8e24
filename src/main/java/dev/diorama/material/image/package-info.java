/** Decoding and encoding images. */
@NullMarked
package dev.diorama.material.image;

import org.jspecify.annotations.NullMarked;
