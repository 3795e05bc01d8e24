/** The WebSocket stream. */
@NullMarked
package dev.diorama.web.stream;

import org.jspecify.annotations.NullMarked;
