/** The routes that move rigid bodies. */
@NullMarked
package dev.diorama.web.rest.physics;

import org.jspecify.annotations.NullMarked;
