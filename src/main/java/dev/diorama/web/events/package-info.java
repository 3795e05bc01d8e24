/** Server-sent events: changes, what people do on a page, and what enters or leaves a zone. */
@NullMarked
package dev.diorama.web.events;

import org.jspecify.annotations.NullMarked;
