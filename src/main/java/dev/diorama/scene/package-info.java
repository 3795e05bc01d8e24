/** The scene graph: hierarchy, components, transforms down, bounds up, and the undo journal. */
@NullMarked
package dev.diorama.scene;

import org.jspecify.annotations.NullMarked;
