/** The log, snapshots and assets, in SQLite or PostgreSQL. */
@NullMarked
package dev.diorama.store;

import org.jspecify.annotations.NullMarked;
