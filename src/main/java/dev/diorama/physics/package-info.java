/** Rigid bodies: simulating a scene, and writing down what came of it. */
@NullMarked
package dev.diorama.physics;

import org.jspecify.annotations.NullMarked;
