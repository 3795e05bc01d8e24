/** Lidars, and the frustums that show where cameras look. */
@NullMarked
package dev.diorama.scene.sensor;

import org.jspecify.annotations.NullMarked;
