/** REST, the stream and the pages. */
@NullMarked
package dev.diorama.web;

import org.jspecify.annotations.NullMarked;
