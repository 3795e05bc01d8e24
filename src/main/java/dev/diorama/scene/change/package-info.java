/** What a write changes, for the log and for subscribers. */
@NullMarked
package dev.diorama.scene.change;

import org.jspecify.annotations.NullMarked;
