/** What the token of a request lets it reach. */
@NullMarked
package dev.diorama.service.access;

import org.jspecify.annotations.NullMarked;
