package dev.diorama.store.physics;

import dev.diorama.store.database.Database;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * The scenes whose physics is running and has not come to rest, and who steps each. Among instances that is settled by a
 * lease on the database's clock, so one that dies, hangs or is cut off loses its scenes alike.
 */
@Component
public final class UnsettledScenes {
    public static final Duration LEASE = Duration.ofSeconds(3);

    private static final String NOW = "(extract(epoch from clock_timestamp()) * 1000)::bigint";

    private final String instance = UUID.randomUUID().toString();
    private final Database database;

    UnsettledScenes(Database database) {
        this.database = database;
    }

    /** Every commit to a scene whose physics is running puts it here. */
    public List<String> list() {
        return database.query(sql -> sql.sql("select id from scenes where unsettled and present")
                .query((row, index) -> row.getString(1))
                .list());
    }

    /** Takes it off the list and returns true, unless it has been written since that revision. */
    public boolean settle(String scene, long revision) {
        return database.writeScene(
                        scene,
                        false,
                        sql -> sql.sql("update scenes set unsettled = false where id = ? and head = ?")
                                .params(scene, revision)
                                .update())
                > 0;
    }

    /** Whether any other instance could step a scene. */
    public boolean needsLeases() {
        return database.isShared();
    }

    /** Takes or renews the right to step a scene for a {@link #LEASE}. False if another instance has it. */
    public boolean lease(String scene) {
        return !needsLeases()
                || database.write(
                                false,
                                sql -> sql.sql("insert into steppers values (?, ?, " + NOW
                                                + " + ?) on conflict (scene) do update"
                                                + " set instance = excluded.instance, held_until = excluded.held_until where steppers.instance = excluded.instance or steppers.held_until < "
                                                + NOW)
                                        .params(scene, instance, LEASE.toMillis())
                                        .update())
                        > 0;
    }

    public void release(String scene) {
        if (needsLeases()) {
            database.write(
                    false,
                    sql -> sql.sql("delete from steppers where scene = ? and instance = ?")
                            .params(scene, instance)
                            .update());
        }
    }
}
