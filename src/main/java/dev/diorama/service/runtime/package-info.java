/** Settings, metrics, and the limits on work under way. */
@NullMarked
package dev.diorama.service.runtime;

import org.jspecify.annotations.NullMarked;
