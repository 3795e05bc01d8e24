package dev.diorama.store.tiles;

import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Waits;
import dev.diorama.model.tiles.pack.ImportProgress;
import dev.diorama.model.tiles.pack.Pack;
import dev.diorama.model.tiles.pack.ScratchFile;
import dev.diorama.store.ContentStore;
import dev.diorama.store.database.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Keeps a tiled model's pack as the content of its file's hash, and reads any range of it. It is written in short
 * transactions, under a lease that each renews. What a killed import leaves is erased once that has run out.
 */
@Component
public final class PackStore {
    private static final int PART_BYTES = 1 << 17;
    private static final int PARTS_STORED_AT_ONCE = 16;
    private static final Duration LEASE = Duration.ofSeconds(45);
    private static final Duration NEW_SPARED_FOR = Duration.ofHours(1);
    private static final long POLL_MILLIS = 200;

    private final Database database;
    private final ContentStore contents;
    private final Clock clock;

    PackStore(Database database, ContentStore contents, Clock clock) {
        this.database = database;
        this.contents = contents;
        this.clock = clock;
    }

    /** Does nothing if the hash has content already, or gets it from another import meanwhile. */
    public void keep(String hash, ScratchFile pack, String description, ImportProgress progress) {
        Memory.reserve((long) PART_BYTES * (PARTS_STORED_AT_ONCE + 1), "Storing the tiles");
        database.requireRoom(pack.size());
        // Until the content is complete, its description says whose it is.
        String owner = UUID.randomUUID().toString();
        if (!claim(hash, pack.size(), owner)) {
            return;
        }
        try {
            for (long from = 0; from < pack.size(); from += (long) PART_BYTES * PARTS_STORED_AT_ONCE) {
                progress.advance(ImportProgress.Stage.STORING, from, pack.size());
                storeSome(hash, owner, pack, from);
            }
            database.write(false, sql -> {
                renew(sql, hash, owner);
                return sql.sql("update contents set complete = true, description = ?, review_at = ? where hash = ?")
                        .params(description, clock.millis() + NEW_SPARED_FOR.toMillis(), hash)
                        .update();
            });
        } catch (Refusal refusal) {
            Caller.NONE.serve(() -> abandon(hash, owner));
            throw refusal;
        }
    }

    /** Keeps content that is there already for as long as if it were new. */
    public Optional<ContentStore.Content> spare(String hash) {
        database.write(
                false,
                sql -> sql.sql("update contents set review_at = ? where hash = ? and complete")
                        .params(clock.millis() + NEW_SPARED_FOR.toMillis(), hash)
                        .update());
        return contents.withHash(hash);
    }

    private boolean claim(String hash, long bytes, String owner) {
        while (contents.withHash(hash).isEmpty()) {
            int inserted = database.write(
                    false,
                    sql -> sql.sql("insert into contents (hash, stored_at, bytes, description, complete, review_at)"
                                    + " values (?, ?, ?, ?, false, ?) on conflict do nothing")
                            .params(hash, clock.millis(), bytes, owner, clock.millis() + LEASE.toMillis())
                            .update());
            if (inserted > 0) {
                return true;
            }
            contents.dropUnused();
            Waits.atMost(Duration.ofMillis(POLL_MILLIS), new CountDownLatch(1)::await);
        }
        return false;
    }

    private void storeSome(String hash, String owner, ScratchFile pack, long from) {
        List<byte[]> parts = LongStream.iterate(from, at -> at < pack.size(), at -> at + PART_BYTES)
                .limit(PARTS_STORED_AT_ONCE)
                .mapToObj(at -> pack.slice(at, PART_BYTES).array())
                .toList();
        database.requireRoom((long) PART_BYTES * parts.size());
        database.write(false, sql -> {
            renew(sql, hash, owner);
            for (int i = 0; i < parts.size(); i++) {
                sql.sql("insert into content_parts (hash, part, body) values (?, ?, ?)")
                        .params(hash, from / PART_BYTES + i, parts.get(i))
                        .update();
            }
            return true;
        });
    }

    private void renew(JdbcClient sql, String hash, String owner) {
        int renewed = sql.sql("update contents set review_at = ? where hash = ? and description = ? and review_at > ?")
                .params(clock.millis() + LEASE.toMillis(), hash, owner, clock.millis())
                .update();
        if (renewed == 0) {
            throw Refusal.unavailable("The store was too slow to take the tiles. Send the file again.");
        }
    }

    private boolean abandon(String hash, String owner) {
        database.free(
                false,
                sql -> sql.sql("update contents set review_at = 0 where hash = ? and description = ?")
                        .params(hash, owner)
                        .update());
        contents.dropUnused();
        return true;
    }

    public Pack pack(String hash) {
        return (start, into) -> {
            for (long at = start; into.hasRemaining(); ) {
                byte[] part = part(hash, at / PART_BYTES);
                int offset = (int) (at % PART_BYTES);
                int count = Math.min(into.remaining(), part.length - offset);
                if (count <= 0) {
                    throw Refusal.unavailable("The stored tiles with the hash " + hash + " are missing or damaged.");
                }
                into.put(part, offset, count);
                at += count;
            }
        };
    }

    private byte[] part(String hash, long number) {
        return database.query(sql -> sql.sql("select body from content_parts where hash = ? and part = ?")
                .params(hash, (int) number)
                .query((row, index) -> row.getBytes(1))
                .optional()
                .orElse(new byte[0]));
    }
}
