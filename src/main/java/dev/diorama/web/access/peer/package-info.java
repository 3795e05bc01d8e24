/** Asks the operating system which user owns the client's end of a loopback connection. */
@NullMarked
package dev.diorama.web.access.peer;

import org.jspecify.annotations.NullMarked;
