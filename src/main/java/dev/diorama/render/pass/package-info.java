/** The passes that make one picture. */
@NullMarked
package dev.diorama.render.pass;

import org.jspecify.annotations.NullMarked;
