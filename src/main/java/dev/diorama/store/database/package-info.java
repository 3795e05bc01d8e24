/** SQLite and PostgreSQL: connections, transactions and room on the disk. */
@NullMarked
package dev.diorama.store.database;

import org.jspecify.annotations.NullMarked;
