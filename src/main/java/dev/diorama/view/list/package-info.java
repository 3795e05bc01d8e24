/** The draw list. */
@NullMarked
package dev.diorama.view.list;

import org.jspecify.annotations.NullMarked;
