/** What the jar does beside serving. None of it starts Spring. */
@NullMarked
package dev.diorama.cli;

import org.jspecify.annotations.NullMarked;
