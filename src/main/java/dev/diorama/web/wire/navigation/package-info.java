/** The requests and answers of paths. */
@NullMarked
package dev.diorama.web.wire.navigation;

import org.jspecify.annotations.NullMarked;
