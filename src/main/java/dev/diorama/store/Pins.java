package dev.diorama.store;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.component.Components.Placement;
import java.sql.Types;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The uploaded files that one scene's kept revisions use, within one transaction. */
final class Pins {
    private final JdbcClient sql;
    private final ContentStore contents;
    private final long scene;

    /** {@code scene} is the scene's number. */
    Pins(JdbcClient sql, ContentStore contents, long scene) {
        this.sql = sql;
        this.contents = contents;
        this.scene = scene;
    }

    /**
     * @param changes for each file that came into or went out of use: the revision that ended its use, or null
     * @param mentions how many new records name each file
     */
    void update(Map<Placement, @Nullable Long> changes, Map<Placement, Integer> mentions) {
        changes.forEach((pin, ended) -> {
            long bytes = contents.hold(pin.hash())
                    .orElseThrow(() -> Refusal.conflict("Asset " + Refusal.quote(pin.asset())
                            + " was replaced or deleted while the write was under way. Send the write again."));
            sql.sql("insert into pins (scene, asset, hash, ended) values (?, ?, ?, ?)"
                            + " on conflict (scene, asset, hash) do update set ended = excluded.ended")
                    .params(scene, pin.asset(), pin.hash(), new SqlParameterValue(Types.BIGINT, ended))
                    .update();
            if (ended != null) {
                // Until the next snapshot, a load must read the files that the scene stopped using, like log.
                sql.sql("update scenes set tail_bytes = tail_bytes + ? where number = ?")
                        .params(bytes, scene)
                        .update();
            }
        });
        mentions.forEach(this::addMentions);
    }

    void addMentions(Placement pin, int more) {
        sql.sql("update pins set mentions = mentions + ? where scene = ? and asset = ? and hash = ?")
                .params(more, scene, pin.asset(), pin.hash())
                .update();
    }

    /** Takes how many records fewer name each file, and lets go of those that none names now. */
    void dropMentions(Map<Placement, Integer> dropped) {
        dropped.forEach((pin, count) -> {
            addMentions(pin, -count);
            drop("asset = ? and hash = ? and mentions <= 0 and ended is not null", pin.asset(), pin.hash());
        });
    }

    void dropEndedBy(long revision) {
        drop("ended <= ?", revision);
    }

    void dropAll() {
        drop("true");
    }

    private void drop(String condition, Object... parameters) {
        String pins = " from pins where scene = ? and " + condition;
        sql.sql("select distinct hash" + pins + " order by hash")
                .param(scene)
                .params(parameters)
                .query((row, index) -> row.getString(1))
                .list()
                .forEach(contents::reviewNow);
        sql.sql("delete" + pins).param(scene).params(parameters).update();
    }

    /** The bytes of the files that are kept only for the past, by the revision that ended their use. */
    NavigableMap<Long, Long> supersededBytes() {
        NavigableMap<Long, Long> bytes = new TreeMap<>();
        RowCallbackHandler add = row -> bytes.merge(row.getLong(1), row.getLong(2), Long::sum);
        sql.sql(
                        "select max(ended), max(bytes) from pins join contents on contents.hash = pins.hash"
                                + " where scene = ? and ended is not null and not exists (select 1 from assets where assets.hash = pins.hash)"
                                + " and not exists (select 1 from pins used where used.hash = pins.hash and used.ended is null) group by pins.hash")
                .param(scene)
                .query(add);
        return bytes;
    }
}
