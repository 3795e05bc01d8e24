/** The scene that a first start offers. */
@NullMarked
package dev.diorama.service.showcase;

import org.jspecify.annotations.NullMarked;
