package dev.diorama.store.page;

import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Refusal;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The pages that one scene's kept records name, within one transaction. A use starts with the edit or snapshot that first
 * names a page, and ends with the edit that removes its last mesh. An instance that holds the mesh in full knows of no page, and
 * leaves that to the next snapshot. After its end, a use lasts as long as a record that names the page.
 */
public final class ScenePages {
    private static final int RELEASED_AT_ONCE = 500;

    /** A read that has found a mesh has this long to load it. */
    private static final Duration SPARED_FOR_READERS = Duration.ofSeconds(30);

    private static final String IS_NAMED = "((by_edit and since > (select base from scenes where number = uses.scene))"
            + " or exists (select 1 from records where records.scene = uses.scene and kind = 1 and part = 0"
            + " and revision >= uses.since and revision < uses.ended))";

    /** A mesh that the edit of a revision names. */
    public record Use(MeshSource.Outline mesh, long revision) {}

    /** A page of which the edit of a revision has removed the last mesh. */
    public record End(String page, long revision) {}

    private record Row(String page, long since) {}

    private final JdbcClient sql;
    private final PageTable table;
    private final long scene;

    /** {@code scene} is the scene's number. */
    public ScenePages(JdbcClient sql, PageTable table, long scene) {
        this.sql = sql;
        this.table = table;
        this.scene = scene;
    }

    /** {@code ends} are in the order of their revisions. */
    public void addEdits(List<Use> uses, List<End> ends) {
        uses.stream()
                .sorted(Comparator.comparing(use -> use.mesh().mesh().hash()))
                .forEach(use -> start(use.mesh(), use.revision(), true));
        for (End end : ends) {
            sql.sql("update scene_pages set ended = ? where scene = ? and page = ? and ended is null and since <= ?")
                    .params(end.revision(), scene, end.page(), end.revision())
                    .update();
            countAsLog("name = ?", end.page());
        }
    }

    /** So that a snapshot comes, without which the history cannot let go of them. */
    private void countAsLog(String pages, Object... parameters) {
        sql.sql("update scenes set tail_bytes = tail_bytes + (select coalesce(sum(bytes), 0) from pages where " + pages
                        + ") where number = ?")
                .params(parameters)
                .param(scene)
                .update();
    }

    /**
     * For the scene's newest snapshot. A mesh that it holds in full keeps its use too: another instance may have paged it
     * out.
     */
    public void addSnapshot(long revision, Collection<MeshSource> meshes) {
        Set<String> present = meshes.stream().map(mesh -> mesh.mesh().hash()).collect(Collectors.toSet());
        Set<String> open = new HashSet<>();
        for (Row row : rows("(ended is null or ended > " + revision + ") and since <= " + revision)) {
            if (present.contains(row.page())) {
                open.add(row.page());
            } else {
                sql.sql("update scene_pages set ended = ? where scene = ? and page = ? and since = ?")
                        .params(revision, scene, row.page(), row.since())
                        .update();
            }
        }
        meshes.stream()
                .map(MeshSource::outline)
                .filter(Objects::nonNull)
                .filter(mesh -> open.add(mesh.mesh().hash()))
                .sorted(Comparator.comparing(mesh -> mesh.mesh().hash()))
                .forEach(mesh -> start(mesh, revision, false));
        countAsLog("name in (select page from scene_pages where scene = ? and ended > ?)", scene, revision);
    }

    private void start(MeshSource.Outline mesh, long revision, boolean byEdit) {
        String page = mesh.mesh().hash();
        sql.sql("update pages set review_at = null where name = ?").param(page).update();
        if (!PageTable.has(sql, page, mesh.written())) {
            throw Refusal.conflict(
                    "A mesh was erased from the store while the write was under way. Send the write again.");
        }
        sql.sql("insert into scene_pages (scene, page, since, by_edit) values (?, ?, ?, ?) on conflict do nothing")
                .params(scene, page, revision, byEdit)
                .update();
    }

    /** The bytes of the pages that are kept only for the past, by the revision that ended their use. */
    public void addSupersededBytes(NavigableMap<Long, Long> bytes) {
        RowCallbackHandler add = row -> bytes.merge(row.getLong(1), row.getLong(2), Long::sum);
        sql.sql("select max(ended), max(bytes) from scene_pages uses join pages on name = page"
                        + " where scene = ? and ended is not null and " + IS_NAMED
                        + " and not exists (select 1 from scene_pages used where used.page = uses.page and used.ended is null)"
                        + " group by page")
                .param(scene)
                .query(add);
    }

    /** Lets go of some pages that no record names any more. Returns whether it found any. */
    public boolean releaseSomeUnnamed() {
        return release("ended is not null and not " + IS_NAMED, SPARED_FOR_READERS);
    }

    /** For a scene that is being erased. Returns whether it found any. */
    public boolean releaseSome() {
        return release("true", Duration.ZERO);
    }

    private boolean release(String condition, Duration sparedFor) {
        List<Row> rows = rows(condition + " limit " + RELEASED_AT_ONCE);
        table.review(sql, rows.stream().map(Row::page).toList(), sparedFor);
        rows.forEach(row -> sql.sql("delete from scene_pages where scene = ? and page = ? and since = ?")
                .params(scene, row.page(), row.since())
                .update());
        return !rows.isEmpty();
    }

    private List<Row> rows(String condition) {
        return sql.sql("select page, since from scene_pages uses where scene = ? and " + condition)
                .param(scene)
                .query((row, index) -> new Row(row.getString(1), row.getLong(2)))
                .list();
    }
}
