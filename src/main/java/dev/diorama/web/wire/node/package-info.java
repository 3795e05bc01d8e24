/** Nodes and poses on the wire. */
@NullMarked
package dev.diorama.web.wire.node;

import org.jspecify.annotations.NullMarked;
