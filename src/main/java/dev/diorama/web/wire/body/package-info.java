/** Reading JSON, binary bodies and query strings. */
@NullMarked
package dev.diorama.web.wire.body;

import org.jspecify.annotations.NullMarked;
