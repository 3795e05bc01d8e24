/** Runs native decoders in child processes, where a damaged file can harm nothing but its own request. */
@NullMarked
package dev.diorama.guard.isolation;

import org.jspecify.annotations.NullMarked;
