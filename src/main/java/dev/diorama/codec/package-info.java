/** The registry of components, and the bytes of stored values. */
@NullMarked
package dev.diorama.codec;

import org.jspecify.annotations.NullMarked;
