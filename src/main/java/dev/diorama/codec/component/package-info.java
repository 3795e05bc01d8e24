/** The JSON and the stored form of each component. */
@NullMarked
package dev.diorama.codec.component;

import org.jspecify.annotations.NullMarked;
