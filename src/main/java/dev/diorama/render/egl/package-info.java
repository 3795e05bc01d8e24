/** Devices and contexts. */
@NullMarked
package dev.diorama.render.egl;

import org.jspecify.annotations.NullMarked;
