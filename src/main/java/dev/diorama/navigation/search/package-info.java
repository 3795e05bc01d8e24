/** Finds ways over tiles, in the grid's units. */
@NullMarked
package dev.diorama.navigation.search;

import org.jspecify.annotations.NullMarked;
