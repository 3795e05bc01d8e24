/** Placing a view's camera, and its frustum. */
@NullMarked
package dev.diorama.view.camera;

import org.jspecify.annotations.NullMarked;
