package dev.diorama.store.page;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.codec.RecordReader;
import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.mesh.MeshPage;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.paging.Page;
import dev.diorama.store.database.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads the stored pages, and erases those that nothing uses. Every transaction is short, whatever a page's size. */
@Component
public final class PageTable {
    private static final int PARTS_FETCHED = 4;
    private static final int PAGES_REVIEWED_AT_ONCE = 128;
    private static final long BYTES_ERASED_AT_ONCE = 1 << 20;

    @SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
    private record Part(int number, int parts, long checksum, byte[] body) {}

    private record Leftover(String facet, int part, long bytes) {}

    final Database database;
    final Clock clock;

    /** The pages that something in memory has, by kind and name, so that equal content is loaded once. */
    final Cache<String, MeshPage> meshes = Caffeine.newBuilder().weakValues().build();

    final Cache<String, Page<byte[]>> images =
            Caffeine.newBuilder().weakValues().build();

    /** By page and facet: those that were found damaged, so that storing the same content again mends them. */
    final Set<List<String>> damagedFacets = ConcurrentHashMap.newKeySet();

    PageTable(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Empty if the facet is not there. A connection is held only while a few parts are fetched. */
    <T> Optional<T> read(String page, String facet, Function<RecordReader, T> reader) {
        Deque<Part> fetched = fetch(page, facet, 0);
        if (fetched.isEmpty() || fetched.getFirst().number() != 0) {
            return Optional.empty();
        }
        int parts = fetched.getFirst().parts();
        return Optional.of(reader.apply(new RecordReader(new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < parts;
            }

            @Override
            public byte[] next() {
                if (fetched.isEmpty()) {
                    fetched.addAll(fetch(page, facet, next));
                }
                Part part = fetched.poll();
                if (part == null || part.number() != next++ || ContentHash.checksum(part.body()) != part.checksum()) {
                    damagedFacets.add(List.of(page, facet));
                    throw damaged(page);
                }
                return part.body();
            }
        })));
    }

    /** For a facet that the scene's records name. */
    <T> T require(String page, String facet, Function<RecordReader, T> reader) {
        return read(page, facet, reader).orElseThrow(() -> damaged(page));
    }

    /** For a facet that can be made again: one that is damaged counts as not there. */
    <T> Optional<T> readDerived(String page, String facet, Function<RecordReader, T> reader) {
        try {
            return read(page, facet, reader);
        } catch (Refusal refusal) {
            if (!refusal.is(Refusal.Reason.DAMAGED_PAGE)) {
                throw refusal;
            }
            return Optional.empty();
        }
    }

    private Deque<Part> fetch(String page, String facet, int from) {
        Caller.current().requirePresent();
        return new ArrayDeque<>(database.query(sql -> sql.sql("select part, parts, checksum, body from page_parts"
                        + " where page = ? and facet = ? and part >= ? and part < ? order by part")
                .params(page, facet, from, from + PARTS_FETCHED)
                .query((row, index) -> new Part(row.getInt(1), row.getInt(2), row.getLong(3), row.getBytes(4)))
                .list()));
    }

    static boolean has(JdbcClient sql, String page, String facet) {
        return !sql.sql("select 1 from page_parts where page = ? and facet = ? and part = 0")
                .params(page, facet)
                .query()
                .listOfRows()
                .isEmpty();
    }

    static Refusal damaged(String page) {
        return Refusal.unavailable("The stored mesh or image with the hash " + page + " is missing or damaged.")
                .because(Refusal.Reason.DAMAGED_PAGE);
    }

    /** For pages that have lost a user. One that was stored for a write which is still under way keeps its time. */
    void review(JdbcClient sql, Collection<String> pages, Duration after) {
        // Sorted, so that two transactions cannot each wait for a row of the other.
        for (String page : new TreeSet<>(pages)) {
            sql.sql("update pages set review_at = ? where name = ? and review_at is null")
                    .params(clock.millis() + after.toMillis(), page)
                    .update();
        }
    }

    /** For the transaction that erases an uploaded file. */
    public void releaseFile(JdbcClient sql, String hash) {
        review(
                sql,
                sql.sql("select page from file_pages where hash = ?")
                        .param(hash)
                        .query((row, index) -> row.getString(1))
                        .list(),
                Duration.ZERO);
        // An outline must not outlast the claim on the pages that it names.
        sql.sql("delete from page_parts where page = ? and part = 0")
                .param(FilePages.pageOf(hash))
                .update();
    }

    /** Erases the pages that are due for review and that nothing uses. */
    public void dropUnused() {
        boolean goesOn = !database.query(sql -> due(sql, "")).isEmpty();
        while (goesOn) {
            goesOn = database.free(false, this::dropSome);
        }
    }

    private List<String> due(JdbcClient sql, String locking) {
        return sql.sql("select name from pages where review_at <= ? limit " + PAGES_REVIEWED_AT_ONCE + locking)
                .param(clock.millis())
                .query((row, index) -> row.getString(1))
                .list();
    }

    /** Returns whether more may be left. */
    private boolean dropSome(JdbcClient sql) {
        List<String> due = due(sql, database.isShared() ? " for update skip locked" : "");
        long erased = 0;
        for (int i = 0; i < due.size() && erased < BYTES_ERASED_AT_ONCE; i++) {
            int used = sql.sql("update pages set review_at = null where name = ?"
                            + " and (exists (select 1 from scene_pages where page = pages.name)"
                            + " or exists (select 1 from file_pages where page = pages.name))")
                    .param(due.get(i))
                    .update();
            erased += used > 0 ? 0 : eraseSome(sql, due.get(i));
        }
        return !due.isEmpty();
    }

    private long eraseSome(JdbcClient sql, String page) {
        long erased = 0;
        for (Leftover part : sql.sql("select facet, part, length(body) from page_parts where page = ? order by part")
                .param(page)
                .query((row, index) -> new Leftover(row.getString(1), row.getInt(2), row.getLong(3)))
                .list()) {
            if (part.part() > 0 && erased >= BYTES_ERASED_AT_ONCE) {
                sql.sql("update pages set bytes = 0 where name = ?").param(page).update();
                return erased;
            }
            sql.sql("delete from page_parts where page = ? and facet = ? and part = ?")
                    .params(page, part.facet(), part.part())
                    .update();
            erased += part.bytes();
        }
        sql.sql("delete from pages where name = ?").param(page).update();
        Optional.ofNullable(meshes.getIfPresent(page)).ifPresent(MeshPage::evict);
        Optional.ofNullable(images.getIfPresent(page)).ifPresent(Page::evict);
        return erased;
    }
}
