package dev.diorama.cli;

import dev.diorama.guard.Refusal;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Where the embedded store is, given as the service takes it. */
final class DataFolderOption {
    @Option(
            names = {"--data-dir", "--diorama.data-dir"},
            paramLabel = "<folder>",
            defaultValue = "${env:DIORAMA_DATADIR:-${env:DIORAMA_DATA_DIR:-data}}",
            description = "The store's folder (default: $DIORAMA_DATA_DIR, or else ./data).")
    private Path folder = Path.of("data");

    Path folder() {
        if (!System.getenv().getOrDefault("SPRING_DATASOURCE_URL", "").isBlank()) {
            throw Refusal.invalid(
                    "SPRING_DATASOURCE_URL is set, and this command is for the embedded store. For PostgreSQL use pg_dump and pg_restore.");
        }
        return folder;
    }
}
