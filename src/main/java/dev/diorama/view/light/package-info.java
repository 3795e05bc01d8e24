/** Choosing a view's lights, and fitting its shadow map. */
@NullMarked
package dev.diorama.view.light;

import org.jspecify.annotations.NullMarked;
