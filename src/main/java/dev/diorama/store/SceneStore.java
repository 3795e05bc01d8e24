package dev.diorama.store;

import static dev.diorama.store.Records.EDIT;

import dev.diorama.codec.Contents;
import dev.diorama.scene.SceneGraph;
import dev.diorama.store.database.Database;
import dev.diorama.store.format.SceneSummary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads stored scenes. {@link SceneLog} writes them. */
@Component
public final class SceneStore {
    private final Database database;
    private final Contents contents;

    SceneStore(Database database, Contents contents) {
        this.database = database;
        this.contents = contents;
    }

    public NavigableSet<String> ids() {
        return database.query(sql -> new TreeSet<>(sql.sql("select id from scenes where present")
                .query((row, index) -> row.getString(1))
                .list()));
    }

    /** Whether no scene was ever stored, not even one that is deleted now. */
    public boolean isNew() {
        return database.query(sql ->
                sql.sql("select 1 from scenes limit 1").query().listOfRows().isEmpty());
    }

    /** Empty if the scene does not exist now. */
    public Optional<SceneRow> row(String scene) {
        return database.query(sql -> present(sql, scene));
    }

    /** The scene as stored, made from {@code known} where that helps. If this fails, {@code known} is of no more use. */
    public Optional<SceneGraph> current(String scene, @Nullable SceneGraph known) {
        return database.read(
                known == null,
                sql -> present(sql, scene).map(row -> new SceneLoader(sql, row, contents).catchUp(known)));
    }

    /** Empty if that revision is not kept. With {@code orPartial}, its meshes and images may be an earlier revision's. */
    public Optional<SceneGraph> at(SceneRow scene, long revision, boolean orPartial) {
        return database.readAtLength(sql -> present(sql, scene.id())
                .filter(row -> row.number() == scene.number()
                        && kept(sql, row, revision).isPresent())
                .filter(row -> orPartial
                        || Gap.wholeBefore(new Records(sql, row), revision).isEmpty())
                .map(row -> new SceneLoader(sql, row, contents).load(revision)));
    }

    public Optional<Revision> revision(SceneRow row, long revision) {
        return database.query(sql -> kept(sql, row, revision));
    }

    /** For a revision that has kept only its poses and joints: the one whose meshes and images it has. */
    public Optional<Long> wholeBefore(SceneRow row, long revision) {
        return revision >= row.snapshot()
                ? Optional.empty()
                : database.query(sql -> Gap.wholeBefore(new Records(sql, row), revision));
    }

    /** The snapshot that a load of the revision starts from; 0 if there is none. */
    public long snapshotBefore(SceneRow row, long revision) {
        return database.query(sql -> new Records(sql, row).newest(Records.SNAPSHOT, row.base(), revision, 1)).stream()
                .mapToLong(Records.Header::number)
                .findFirst()
                .orElse(0);
    }

    public Optional<Revision> oldest(SceneRow row) {
        return database.query(sql -> new Records(sql, row).oldest(EDIT, row.base(), Long.MAX_VALUE, 1)).stream()
                .map(Records.Header::revision)
                .findFirst();
    }

    /** The newest kept revision that was committed by {@code instant}, and the kept one after it. */
    public record Around(Optional<Revision> before, Optional<Revision> after) {}

    /** Bisects the revisions, whose commit times rise with their numbers. */
    public Around around(SceneRow row, Instant instant) {
        return database.read(sql -> {
            Records records = new Records(sql, row);
            Revision before = null;
            Revision after = null;
            long low = row.base();
            long high = row.head();
            while (low <= high) {
                long middle = (low + high) >>> 1;
                Revision next = records.oldest(EDIT, middle, high, 1).stream()
                        .map(Records.Header::revision)
                        .findFirst()
                        .orElse(null);
                if (next != null && !next.committedAt().isAfter(instant)) {
                    before = next;
                    low = next.number() + 1;
                } else {
                    after = next != null ? next : after;
                    high = middle - 1;
                }
            }
            return new Around(Optional.ofNullable(before), Optional.ofNullable(after));
        });
    }

    /** The revisions that are kept whole, from {@code newest} down. */
    public List<Revision> revisions(SceneRow row, long newest, int limit) {
        return database.read(sql -> {
            Records records = new Records(sql, row);
            List<Revision> found = new ArrayList<>();
            for (long next = Math.min(newest, Long.MAX_VALUE - 1); next >= row.base() && found.size() < limit; ) {
                long upTo = Gap.wholeBefore(records, next).orElse(next);
                long from = records.newest(Records.GAP, row.base(), upTo, 1).stream()
                        .map(Records.Header::number)
                        .findFirst()
                        .orElse(row.base());
                records.newest(EDIT, from, upTo, limit - found.size()).forEach(edit -> found.add(edit.revision()));
                next = from - 1;
            }
            return found;
        });
    }

    /** Empty unless one was kept since the scene's last write. */
    public Optional<SceneSummary> summary(String scene) {
        return database.query(sql -> sql.sql("select summary from scenes where id = ? and summary is not null")
                        .param(scene)
                        .query((row, index) -> row.getBytes(1))
                        .optional())
                .map(SceneSummary::decode);
    }

    public void keepSummary(String scene, SceneSummary summary) {
        database.writeScene(
                scene,
                false,
                sql -> sql.sql("update scenes set summary = ? where id = ? and head = ?")
                        .params(summary.encode(), scene, summary.revision())
                        .update());
    }

    private static Optional<SceneRow> present(JdbcClient sql, String scene) {
        return SceneRow.find(sql, scene, false).filter(SceneRow::present);
    }

    private static Optional<Revision> kept(JdbcClient sql, SceneRow row, long revision) {
        return revision < row.base()
                ? Optional.empty()
                : new Records(sql, row).find(EDIT, revision).map(Records.Header::revision);
    }
}
