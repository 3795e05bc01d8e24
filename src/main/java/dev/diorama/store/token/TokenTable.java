package dev.diorama.store.token;

import dev.diorama.store.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The named tokens. One that has expired is found by nothing here. */
@Component
public final class TokenTable {
    private static final String UNEXPIRED = "(expires_at is null or expires_at > ?)";

    private final Database database;
    private final Clock clock;

    TokenTable(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Takes a scene out of every token, in the transaction that deletes it. */
    public static void forgetScene(JdbcClient sql, String scene) {
        sql.sql("delete from token_scenes where scene = ?").param(scene).update();
    }

    /** Returns false, and adds nothing, if the token that makes it is gone. */
    public boolean add(NamedToken token, String hash) {
        return database.write(true, sql -> {
            lock(sql);
            sql.sql("delete from tokens where expires_at <= ?")
                    .param(clock.millis())
                    .update();
            if (token.madeBy() != null && withIds(List.of(token.madeBy())).isEmpty()) {
                return false;
            }
            sql.sql("insert into tokens values (?, ?, ?, ?, ?, ?, ?, ?, ?)")
                    .params(token.id(), hash, token.name(), token.writes(), token.scenes() != null, token.seesHistory())
                    .param(token.createdAt().toEpochMilli())
                    .param(new SqlParameterValue(
                            Types.BIGINT,
                            token.expiresAt() == null ? null : token.expiresAt().toEpochMilli()))
                    .param(new SqlParameterValue(Types.VARCHAR, token.madeBy()))
                    .update();
            if (token.scenes() != null) {
                token.scenes()
                        .forEach(scene -> sql.sql("insert into token_scenes values (?, ?)")
                                .params(token.id(), scene)
                                .update());
            }
            return true;
        });
    }

    /** Deletes a token with all that descend from it, even on a full disk. Returns whether it was there. */
    public boolean delete(String id) {
        return database.free(true, sql -> {
            lock(sql);
            return sql.sql("with recursive family (id) as (select id from tokens where id = ? and " + UNEXPIRED
                                    + " union select tokens.id from tokens join family on made_by = family.id)"
                                    + " delete from tokens where id in (select id from family)")
                            .params(id, clock.millis())
                            .update()
                    > 0;
        });
    }

    /** So that no token is made by one that another instance is deleting. Readers do not wait. */
    private void lock(JdbcClient sql) {
        if (database.isShared()) {
            sql.sql("lock table tokens in share row exclusive mode").update();
        }
    }

    /** Oldest first, from the token {@code from} on. */
    public List<NamedToken> list(String from, int limit) {
        return List.copyOf(
                where("id >= ? order by id limit " + limit, List.of(from)).values());
    }

    /** By their hashes. */
    public Map<String, NamedToken> withHashes(Collection<String> hashes) {
        return among("hash", hashes);
    }

    public Collection<NamedToken> withIds(Collection<String> ids) {
        return among("id", ids).values();
    }

    /** Whether the token is still there, and still opens the scene. */
    public boolean opens(String id, String scene) {
        return database.query(sql -> sql.sql("select 1 from tokens where id = ? and " + UNEXPIRED
                        + " and (not scoped or exists (select 1 from token_scenes where token = id and scene = ?))")
                .params(id, clock.millis(), scene)
                .query((row, index) -> true)
                .optional()
                .isPresent());
    }

    private Map<String, NamedToken> among(String column, Collection<String> values) {
        return values.isEmpty()
                ? Map.of()
                : where(
                        column + " in (" + String.join(", ", Collections.nCopies(values.size(), "?")) + ")",
                        List.copyOf(values));
    }

    private Map<String, NamedToken> where(String condition, List<String> parameters) {
        Map<String, NamedToken> byHash = new LinkedHashMap<>();
        RowCallbackHandler add = row -> {
            String hash = row.getString("hash");
            NamedToken token = byHash.containsKey(hash) ? byHash.get(hash) : token(row);
            byHash.put(hash, token);
            String scene = row.getString("scene");
            if (scene != null) {
                Objects.requireNonNull(token.scenes()).add(scene);
            }
        };
        return database.query(sql -> {
            sql.sql("select found.*, scene from (select * from tokens where " + UNEXPIRED + " and " + condition
                            + ") found left join token_scenes on token = id order by id")
                    .param(clock.millis())
                    .params(parameters)
                    .query(add);
            return byHash;
        });
    }

    private static NamedToken token(ResultSet row) throws SQLException {
        return new NamedToken(
                row.getString("id"),
                row.getString("name"),
                row.getBoolean("writes"),
                row.getBoolean("scoped") ? new TreeSet<>() : null,
                row.getBoolean("sees_history"),
                Instant.ofEpochMilli(row.getLong("created_at")),
                row.getObject("expires_at") == null ? null : Instant.ofEpochMilli(row.getLong("expires_at")),
                row.getString("made_by"));
    }
}
