/** Queries on the wire. */
@NullMarked
package dev.diorama.web.wire.query;

import org.jspecify.annotations.NullMarked;
