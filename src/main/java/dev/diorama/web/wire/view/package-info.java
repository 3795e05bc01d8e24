/** Views, draw lists and captures on the wire. */
@NullMarked
package dev.diorama.web.wire.view;

import org.jspecify.annotations.NullMarked;
