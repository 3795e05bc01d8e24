/** Colours, images and materials. */
@NullMarked
package dev.diorama.material;

import org.jspecify.annotations.NullMarked;
