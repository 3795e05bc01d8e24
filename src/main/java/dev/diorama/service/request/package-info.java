/** The terms of a read or a write, and its answer. */
@NullMarked
package dev.diorama.service.request;

import org.jspecify.annotations.NullMarked;
