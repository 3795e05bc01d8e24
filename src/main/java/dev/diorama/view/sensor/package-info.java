/** What a capture tells apart, and what it says of each such object. */
@NullMarked
package dev.diorama.view.sensor;

import org.jspecify.annotations.NullMarked;
