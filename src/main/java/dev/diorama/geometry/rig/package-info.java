/** Skins and morph targets. */
@NullMarked
package dev.diorama.geometry.rig;

import org.jspecify.annotations.NullMarked;
