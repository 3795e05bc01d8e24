/** 3MF, with its materials and production extensions. */
@NullMarked
package dev.diorama.model.threemf;

import org.jspecify.annotations.NullMarked;
