/** Copies of the bodies and obstacles of a scene, which outlast its lock. */
@NullMarked
package dev.diorama.physics.capture;

import org.jspecify.annotations.NullMarked;
