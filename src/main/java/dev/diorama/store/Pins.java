package dev.diorama.store;

import dev.diorama.scene.Components.Placement;
import java.sql.Types;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The uploaded files that one scene's kept revisions use, within one transaction. */
final class Pins {
    private final JdbcClient sql;
    private final SceneRow scene;

    Pins(JdbcClient sql, SceneRow scene) {
        this.sql = sql;
        this.scene = scene;
    }

    /** Takes, for each file that came into or went out of use, the revision that ended its use, or null. */
    void update(Map<Placement, @Nullable Long> changes) {
        changes.forEach((pin, ended) -> {
            sql.sql("insert into pins values (?, ?, ?, ?)"
                            + " on conflict (scene, asset, hash) do update set ended = excluded.ended")
                    .params(scene.number(), pin.asset(), pin.hash(), new SqlParameterValue(Types.BIGINT, ended))
                    .update();
            if (ended != null) {
                // Until the next snapshot, a load must read the files that the scene stopped using, like log.
                sql.sql("update scenes set tail_bytes = tail_bytes"
                                + " + (select coalesce(max(bytes), 0) from contents where hash = ?) where id = ?")
                        .params(pin.hash(), scene.id())
                        .update();
            }
        });
    }
}
