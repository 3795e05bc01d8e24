/** Controls on the wire. */
@NullMarked
package dev.diorama.web.wire.control;

import org.jspecify.annotations.NullMarked;
