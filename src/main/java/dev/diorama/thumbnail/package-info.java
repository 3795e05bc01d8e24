/** Pictures of single models, framed and lit with no help from the caller. */
@NullMarked
package dev.diorama.thumbnail;

import org.jspecify.annotations.NullMarked;
