/** Turns the pinhole picture that the device draws into the one that a lens with distortion gives. */
@NullMarked
package dev.diorama.render.lens;

import org.jspecify.annotations.NullMarked;
