/** What all routes share: bodies, preconditions and answers. */
@NullMarked
package dev.diorama.web.rest.exchange;

import org.jspecify.annotations.NullMarked;
