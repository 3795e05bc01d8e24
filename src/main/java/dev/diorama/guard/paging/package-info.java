/** Content that is kept in the store, and is in memory only while it is of use. */
@NullMarked
package dev.diorama.guard.paging;

import org.jspecify.annotations.NullMarked;
