/** Reading and writing JSON values, with errors that say where. */
@NullMarked
package dev.diorama.json;

import org.jspecify.annotations.NullMarked;
