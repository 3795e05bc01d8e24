/** Decides which pictures may wait, and which is drawn next. It makes no GL call. */
@NullMarked
package dev.diorama.render.queue;

import org.jspecify.annotations.NullMarked;
