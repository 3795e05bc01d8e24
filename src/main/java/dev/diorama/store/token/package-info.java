/** The named tokens, and the scenes and assets that each one opens. */
@NullMarked
package dev.diorama.store.token;

import org.jspecify.annotations.NullMarked;
