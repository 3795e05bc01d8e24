package dev.diorama.page;

import java.io.IOException;

/** Runs the curl lines that the pages offer, as a user would paste them. */
final class Shell {
    private Shell() {}

    static int run(String curl) throws IOException, InterruptedException {
        return new ProcessBuilder("sh", "-c", curl + " --fail --noproxy '*'")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
    }
}
