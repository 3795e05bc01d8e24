package dev.diorama.store.page;

import dev.diorama.codec.RecordWriter;
import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Stores facets: many small ones in one transaction, and a large one in many. It does not wait for the disk, since the
 * commit that names them takes them along. One serves one thread.
 */
public final class PageBatch {
    private static final long BYTES_COLLECTED = 1 << 20;
    private static final long BYTES_AT_ONCE = 4 << 20;

    /** What a facet costs the store beside its body, so that many tiny ones make no long transaction. */
    private static final int ROW_BYTES = 4096;

    /** With no pieces, the page is only claimed. */
    private static final class Facet {
        final String page;
        final String name;
        final List<byte[]> pieces;
        int left;

        Facet(String page, String name, List<byte[]> pieces) {
            this.page = page;
            this.name = name;
            this.pieces = pieces;
            this.left = pieces.size();
        }

        List<String> key() {
            return List.of(page, name);
        }

        long bytes() {
            return pieces.stream().mapToLong(piece -> piece.length).sum();
        }
    }

    private final PageTable table;
    private final Duration sparedFor;
    private final @Nullable String file;
    private final List<Facet> waiting = new ArrayList<>();
    private long waitingBytes;

    /** The pages go again unless something has come to use them within {@code sparedFor}. */
    public PageBatch(PageTable table, Duration sparedFor) {
        this(table, sparedFor, null);
    }

    /** The pages stay for as long as the uploaded file with this hash does. */
    PageBatch(PageTable table, String file) {
        this(table, Duration.ZERO, file);
    }

    private PageBatch(PageTable table, Duration sparedFor, @Nullable String file) {
        this.table = table;
        this.sparedFor = sparedFor;
        this.file = file;
    }

    void add(String page, String facet, Consumer<RecordWriter> writer) {
        Memory.inScratch(() -> {
            RecordWriter out = new RecordWriter();
            writer.accept(out);
            add(page, facet, out.finish());
        });
    }

    void add(String page, String facet, List<byte[]> pieces) {
        add(new Facet(page, facet, pieces));
    }

    void claim(String page) {
        add(page, "", List.of());
    }

    private void add(Facet facet) {
        waiting.add(facet);
        waitingBytes += ROW_BYTES + facet.bytes();
        if (waitingBytes >= BYTES_COLLECTED) {
            flush();
        }
    }

    /** All that was added is stored when this returns. */
    public void flush() {
        // Sorted, so that two transactions cannot each wait for a row of the other.
        waiting.sort(Comparator.comparing(facet -> facet.page));
        Deque<Facet> left = new ArrayDeque<>(waiting);
        if (!left.isEmpty()) {
            table.database.requireRoom(waiting.stream().mapToLong(Facet::bytes).sum());
        }
        waiting.clear();
        waitingBytes = 0;
        while (!left.isEmpty()) {
            Caller.current().requirePresent();
            table.database.write(false, sql -> storeSome(sql, left));
        }
    }

    private long storeSome(JdbcClient sql, Deque<Facet> left) {
        long stored = 0;
        while (!left.isEmpty() && stored < BYTES_AT_ONCE) {
            Facet facet = left.getFirst();
            hold(sql, facet.page);
            if (facet.left > 0
                    && !table.damagedFacets.contains(facet.key())
                    && PageTable.has(sql, facet.page, facet.name)) {
                facet.left = 0;
            }
            while (facet.left > 0 && stored < BYTES_AT_ONCE) {
                stored += insert(sql, facet, --facet.left);
            }
            if (facet.left == 0) {
                table.damagedFacets.remove(left.removeFirst().key());
            }
        }
        return stored;
    }

    private void hold(JdbcClient sql, String page) {
        sql.sql("insert into pages values (?, 0, ?) on conflict (name) do update set review_at = excluded.review_at"
                        + " where pages.review_at is null or pages.review_at < excluded.review_at")
                .params(page, table.clock.millis() + sparedFor.toMillis())
                .update();
        if (file != null) {
            sql.sql("insert into file_pages values (?, ?) on conflict do nothing")
                    .params(file, page)
                    .update();
        }
    }

    private static int insert(JdbcClient sql, Facet facet, int part) {
        byte[] piece = facet.pieces.get(part);
        sql.sql("insert into page_parts values (?, ?, ?, ?, ?, ?) on conflict (page, facet, part)"
                        + " do update set parts = excluded.parts, checksum = excluded.checksum, body = excluded.body")
                .params(facet.page, facet.name, part, facet.pieces.size(), ContentHash.checksum(piece), piece)
                .update();
        if (part == 0) {
            sql.sql("update pages set bytes = bytes + ? where name = ?")
                    .params(facet.bytes(), facet.page)
                    .update();
        }
        return piece.length;
    }
}
