/** Clients' connections: who has left, who is slow, and how many requests are let in. */
@NullMarked
package dev.diorama.web.connection;

import org.jspecify.annotations.NullMarked;
