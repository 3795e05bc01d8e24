/** Who may do what: tokens, other origins and signing in. */
@NullMarked
package dev.diorama.web.access;

import org.jspecify.annotations.NullMarked;
