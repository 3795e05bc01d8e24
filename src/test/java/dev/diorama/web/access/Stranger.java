package dev.diorama.web.access;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.diorama.web.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Another user of this machine. Only root can run a program as one, or somebody whose sudo asks for no password. */
final class Stranger {
    private static final boolean WE_ARE_ROOT = System.getProperty("user.name").equals("root");

    private static final List<String> PREFIX =
            WE_ARE_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of("sudo", "-n", "-u", "nobody", "--");
    private static final boolean IS_AVAILABLE = WE_ARE_ROOT || sudoWorks();

    private Stranger() {}

    static void assumeAvailable() {
        assumeTrue(IS_AVAILABLE, "Acting as another user takes root, or sudo with no password.");
    }

    /** The command as the stranger runs it; as it is, if there is no stranger. */
    static String[] command(String... command) {
        return IS_AVAILABLE ? Stream.concat(PREFIX.stream(), Stream.of(command)).toArray(String[]::new) : command;
    }

    private static boolean sudoWorks() {
        try {
            Program.run(
                    Path.of("/"),
                    Stream.concat(PREFIX.stream(), Stream.of("true")).toArray(String[]::new));
            return true;
        } catch (IOException | AssertionError refused) {
            return false;
        }
    }
}
