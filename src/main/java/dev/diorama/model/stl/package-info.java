/** STL, as text and binary. */
@NullMarked
package dev.diorama.model.stl;

import org.jspecify.annotations.NullMarked;
