package dev.diorama.store.database;

import dev.diorama.guard.Refusal;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/** Brings a store's tables up to this release. A new record format comes with a migration, so this guards both. */
final class Schema {
    private final FluentConfiguration flyway;
    private final String store;

    /** {@code store} names the store in messages. */
    Schema(String store, String blobType, String unlogged, String... schemas) {
        this.store = store;
        this.flyway = Flyway.configure(Schema.class.getClassLoader())
                .schemas(schemas)
                .placeholders(Map.of("blob", blobType, "unlogged", unlogged));
    }

    /** Only reads. */
    void refuseIfNewer(DataSource source) {
        run(() -> {
            for (MigrationInfo applied : flyway.dataSource(source).load().info().applied()) {
                MigrationState state = applied.getState();
                if (state == MigrationState.FUTURE_SUCCESS || state == MigrationState.FUTURE_FAILED) {
                    throw refusal("was written by a newer Diorama (store version " + applied.getVersion()
                            + "). Run that release or a later one");
                }
            }
        });
    }

    void migrate(DataSource source) {
        run(() -> flyway.dataSource(source).load().migrate());
    }

    Refusal refusal(String complaint) {
        return new Refusal(Refusal.Kind.UNAVAILABLE, store + " " + complaint + ". Nothing in it was changed.");
    }

    private void run(Runnable step) {
        try {
            step.run();
        } catch (FlywayException e) {
            throw refusal("cannot be opened: " + Database.reason(e));
        }
    }
}
