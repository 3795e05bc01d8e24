package dev.diorama.cli;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Refusal;
import dev.diorama.store.StoreBackup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code backup} command. */
@Command(
        name = "backup",
        description = "Copies the whole embedded store to one file, while the service runs or not.",
        mixinStandardHelpOptions = true)
final class BackupCommand implements Runnable {
    @Parameters(paramLabel = "<file>", description = "The backup to write.")
    private Path file = Path.of("");

    @Option(names = "--force", description = "Replace the file if it exists.")
    private boolean force;

    @Mixin
    private DataFolderOption store = new DataFolderOption();

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public void run() {
        if (Files.exists(file) && !force) {
            throw Refusal.invalid(file + " exists. Choose another name, or replace it with --force.");
        }
        try {
            StoreBackup.backUp(store.folder(), file);
            requireNonNull(command)
                    .commandLine()
                    .getOut()
                    .printf(Locale.ROOT, "Wrote %s (%,d bytes).%n", file, Files.size(file));
        } catch (IOException e) {
            throw Refusal.unavailable("The backup cannot be written: " + e);
        }
    }
}
