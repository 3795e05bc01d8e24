package dev.diorama.cli;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The jar's command line. */
@Command(
        name = "java -jar diorama.jar",
        customSynopsis = {
            "java -jar diorama.jar [--<setting>=<value>]...",
            "   or: java -jar diorama.jar <command> [<argument>]..."
        },
        description = {
            "",
            "With no command, serves 3D scenes at http://localhost:8080. The usual settings:",
            "  --server.port=8080",
            "  --server.address=127.0.0.1     0.0.0.0 lets other machines in",
            "  --diorama.data-dir=./data      where scenes are kept",
            "  --diorama.token=<secret>       asks every client for this token",
            "  --diorama.render.device=auto   or software, or an EGL device's index",
            "docs/operating.md lists them all.",
            ""
        },
        commandListHeading = "%nCommands:%n",
        mixinStandardHelpOptions = true,
        versionProvider = Commands.Version.class,
        subcommands = {
            ThumbnailCommand.class,
            UploadCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            CommandLine.HelpCommand.class
        })
public final class Commands {
    private static final List<String> QUESTIONS = List.of("--help", "-h", "--version", "-V");

    private Commands() {}

    /** The service takes only settings, which all start with two dashes. */
    public static boolean isCommand(String[] args) {
        return args.length > 0 && (!args[0].startsWith("--") || Stream.of(args).anyMatch(QUESTIONS::contains));
    }

    /** Returns the exit status. */
    public static int run(String[] args, PrintWriter out, PrintWriter err) {
        return new CommandLine(new Commands())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof Refusal refusal)) {
                        throw failure;
                    }
                    err.println(Progress.printable(refusal.detail()));
                    return CommandLine.ExitCode.USAGE;
                })
                .execute(args);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            Properties build = new Properties();
            try (InputStream in = Commands.class.getResourceAsStream("/META-INF/build-info.properties")) {
                build.load(requireNonNull(in));
            }
            return new String[] {"Diorama " + build.getProperty("build.version")};
        }
    }
}
