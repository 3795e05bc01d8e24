/** Cameras, culling and the draw list. Nothing here writes to a scene. */
@NullMarked
package dev.diorama.view;

import org.jspecify.annotations.NullMarked;
