package dev.diorama.page;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Runs the curl lines that the pages offer, as a user would paste them. */
final class Shell {
    private Shell() {}

    static int run(String curl) throws IOException, InterruptedException {
        Process shell = new ProcessBuilder("sh")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (OutputStream typed = shell.getOutputStream()) {
            typed.write(curl.replaceFirst("curl", "curl --fail --noproxy '*'").getBytes(StandardCharsets.UTF_8));
        }
        return shell.waitFor();
    }
}
