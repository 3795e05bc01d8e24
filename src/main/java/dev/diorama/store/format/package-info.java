/** Edits and snapshots as bytes. What a release has written must stay readable: see docs/internals.md. */
@NullMarked
package dev.diorama.store.format;

import org.jspecify.annotations.NullMarked;
