package dev.diorama.store.database;

import java.nio.file.Path;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The store's {@code diorama.*} settings.
 *
 * @param historySize the most that one scene's log and snapshots take, as far as its newest state allows
 * @param trashTime how long a deleted scene can be restored
 */
@ConfigurationProperties("diorama")
public record StoreSettings(
        @DefaultValue("data") String dataDir,
        @DefaultValue("1GB") DataSize historySize,
        @DefaultValue("7d") Duration trashTime) {

    Path folder() {
        return Path.of(dataDir).toAbsolutePath().normalize();
    }
}
