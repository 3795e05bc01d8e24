package dev.diorama.cli;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Refusal;
import dev.diorama.store.StoreBackup;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code restore} command. */
@Command(
        name = "restore",
        description = "Puts a backup in the place of the embedded store. Stop the service first.",
        mixinStandardHelpOptions = true)
final class RestoreCommand implements Runnable {
    @Parameters(paramLabel = "<file>", description = "A file that the backup command wrote.")
    private Path file = Path.of("");

    @Mixin
    private DataFolderOption store = new DataFolderOption();

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public void run() {
        // The libraries that open the store would tell of every step.
        LoggingSystem.get(getClass().getClassLoader()).setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.ERROR);
        try {
            StoreBackup.Restored restored = StoreBackup.restore(file, store.folder(), Instant.now());
            PrintWriter out = requireNonNull(command).commandLine().getOut();
            out.println("Restored " + restored.scenes() + (restored.scenes() == 1 ? " scene" : " scenes") + " into "
                    + store.folder() + ".");
            restored.oldStore()
                    .ifPresent(old -> out.println(
                            "The store that was there is now in " + old + ". Delete it once you no longer need it."));
        } catch (IOException e) {
            throw Refusal.unavailable("The backup cannot be restored: " + e);
        }
    }
}
