/** Turns geometry into convex parts with a mass. */
@NullMarked
package dev.diorama.physics.form;

import org.jspecify.annotations.NullMarked;
