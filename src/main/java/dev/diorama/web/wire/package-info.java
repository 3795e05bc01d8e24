/** What requests and answers look like: JSON and the binary forms, to and from the core's values. */
@NullMarked
package dev.diorama.web.wire;

import org.jspecify.annotations.NullMarked;
