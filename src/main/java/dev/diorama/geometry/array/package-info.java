/** Comparing, copying and hashing arrays of numbers. */
@NullMarked
package dev.diorama.geometry.array;

import org.jspecify.annotations.NullMarked;
