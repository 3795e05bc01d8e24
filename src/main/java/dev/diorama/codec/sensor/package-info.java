/** The JSON and the stored bytes of cameras and lidars. */
@NullMarked
package dev.diorama.codec.sensor;

import org.jspecify.annotations.NullMarked;
