/**
 * Draws items whose triangles are a few pixels each, when the driver is a software one. Mesa sets every triangle up at
 * length and shades sixteen pixels for it. Here the service finds the nearest triangle at each sample itself, and GL
 * shades only those, packed side by side.
 */
@NullMarked
package dev.diorama.render.dense;

import org.jspecify.annotations.NullMarked;
