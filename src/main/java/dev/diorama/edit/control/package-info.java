/** Commands on the controls of a scene. */
@NullMarked
package dev.diorama.edit.control;

import org.jspecify.annotations.NullMarked;
