/** The routes of a scene's controls. */
@NullMarked
package dev.diorama.web.control;

import org.jspecify.annotations.NullMarked;
