package dev.diorama.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fetches the packages that a test needs from npm. */
public final class Npm {
    private Npm() {}

    /** Installs what the folder's lock file lists, unless the package of this name is there. */
    public static void installIfMissing(Path folder, String name) throws IOException {
        if (!Files.exists(folder.resolve("node_modules/" + name + "/package.json"))) {
            Process install = new ProcessBuilder("npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts")
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(install.getInputStream().readAllBytes(), UTF_8);
            assertThat(install.onExit().join().exitValue()).as(output).isZero();
        }
    }
}
