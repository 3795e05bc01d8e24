/** Simulating on request, and stepping the scenes whose physics is running. */
@NullMarked
package dev.diorama.service.physics;

import org.jspecify.annotations.NullMarked;
