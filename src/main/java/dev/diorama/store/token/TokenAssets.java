package dev.diorama.store.token;

import dev.diorama.store.database.Database;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.springframework.stereotype.Component;

/**
 * What a token for chosen scenes knows of the assets. It knows an id only together with a content: anyone who writes a
 * scene can make it use any id, by a document that brings its own file.
 */
@Component
public final class TokenAssets {
    private static final String UPLOADS =
            " from token_uploads join assets on assets.id = asset and assets.hash = token_uploads.hash where token = ?";

    /** {@code past} is 1 for what only the history of the token's scenes uses. */
    private static final String KNOWN = "(select asset, pins.hash, case when ended is null then 0 else 1 end as past"
            + " from token_scenes join scenes on scenes.id = token_scenes.scene join pins on pins.scene = scenes.number where token = ?"
            + " union all select asset, assets.hash, 0" + UPLOADS + ") known";

    /** One content of an asset. {@code isPast} if the token's scenes have stopped using it. */
    public record Version(String hash, boolean isPast) {}

    private final Database database;

    TokenAssets(Database database) {
        this.database = database;
    }

    /** Those that the token's scenes use now, or that it uploaded. */
    public NavigableSet<String> ids(String token) {
        return database.query(sql -> new TreeSet<>(sql.sql("select asset from " + KNOWN + " where past = 0")
                .params(token, token)
                .query((row, index) -> row.getString(1))
                .list()));
    }

    /** Those in use come first, and among them the newest. */
    public List<Version> versions(String token, String asset) {
        return database.query(sql -> sql.sql("select known.hash, past from " + KNOWN
                        + " join contents on contents.hash = known.hash left join assets on assets.id = asset and assets.hash = known.hash"
                        + " where asset = ? order by past, assets.id is null, stored_at desc")
                .params(token, token, asset)
                .query((row, index) -> new Version(row.getString(1), row.getInt(2) == 1))
                .list());
    }

    /** Whether the token knows this content under any id. */
    public boolean knows(String token, String hash) {
        return exists(" from " + KNOWN + " where hash = ?", token, token, hash);
    }

    public boolean hasUploaded(String token, String asset) {
        return exists(UPLOADS + " and asset = ?", token, asset);
    }

    /** For the transaction that gives the asset this content. */
    public void noteUpload(String token, String asset, String hash) {
        database.update(sql -> sql.sql("insert into token_uploads select ?, id, ? from tokens where id = ?"
                        + " on conflict (asset) do update set token = excluded.token, hash = excluded.hash")
                .params(asset, hash, token)
                .update());
    }

    private boolean exists(String rows, Object... parameters) {
        return database.query(sql -> !sql.sql("select 1" + rows + " limit 1")
                .params(parameters)
                .query()
                .listOfRows()
                .isEmpty());
    }
}
