/** The built-in shapes. */
@NullMarked
package dev.diorama.geometry.shape;

import org.jspecify.annotations.NullMarked;
