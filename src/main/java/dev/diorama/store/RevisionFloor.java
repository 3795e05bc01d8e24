package dev.diorama.store;

import dev.diorama.store.database.Database;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * A number that all new revisions are above. When a store goes back to a backup, clients may hold revisions from after
 * it, and the store that made those may be lost. So the floor is then raised to a number that only the clock bounds.
 */
@Component
final class RevisionFloor {
    private static final String FLOOR = "revision-floor";
    private static final String LINEAGE = "lineage";

    /** More than a scene can make. */
    private static final long REVISIONS_PER_MILLISECOND = 100;

    final long value;

    RevisionFloor(Database database, Clock clock) {
        if (database.isShared()) {
            database.update(sql -> raiseIfRestored(sql, clock.instant()));
        }
        value = database.query(sql -> setting(sql, FLOOR, ""))
                .map(Long::valueOf)
                .orElse(0L);
    }

    /** Returns how many scenes there are. */
    static int raise(JdbcClient sql, Instant now) {
        long highest = sql.sql(
                        "select coalesce(max(case when head > reserved then head else reserved end), 0) from scenes")
                .query(Long.class)
                .single();
        long floor = Math.max(highest + 1, now.toEpochMilli() * REVISIONS_PER_MILLISECOND);
        set(sql, FLOOR, Long.toString(floor));
        List<String> scenes = sql.sql("select id from scenes where present")
                .query((row, index) -> row.getString(1))
                .list();
        scenes.forEach(
                scene -> SceneRow.find(sql, scene, false).orElseThrow().appendRestoration(sql, floor, now, null));
        return scenes.size();
    }

    /** {@code pg_restore} makes new tables, and a recovery to a point in time starts a new timeline. */
    private static void raiseIfRestored(JdbcClient sql, Instant now) {
        boolean mayAskCluster = sql.sql(
                        "select has_function_privilege('pg_control_system()', 'execute') and has_function_privilege('pg_control_checkpoint()', 'execute')")
                .query(Boolean.class)
                .single();
        String lineage = sql.sql("select 'scenes'::regclass::oid::text"
                        + (mayAskCluster
                                ? " || ' ' || (pg_control_system()).system_identifier || ' ' || (pg_control_checkpoint()).timeline_id"
                                : ""))
                .query(String.class)
                .single();
        if (!setting(sql, LINEAGE, " for update").orElse(lineage).equals(lineage)) {
            sql.sql("lock table scenes in exclusive mode").update();
            raise(sql, now);
        }
        set(sql, LINEAGE, lineage);
    }

    private static Optional<String> setting(JdbcClient sql, String name, String lock) {
        return sql.sql("select value from settings where name = ?" + lock)
                .param(name)
                .query((row, index) -> row.getString(1))
                .optional();
    }

    private static void set(JdbcClient sql, String name, String value) {
        sql.sql("insert into settings values (?, ?) on conflict (name) do update set value = excluded.value")
                .params(name, value)
                .update();
    }
}
