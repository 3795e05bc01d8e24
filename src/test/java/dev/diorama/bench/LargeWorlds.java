package dev.diorama.bench;

import java.io.IOException;
import java.nio.file.Path;

/** {@code scripts/bench-worlds}. */
public final class LargeWorlds {
    private LargeWorlds() {}

    public static void main(String[] args) throws IOException {
        if (args.length == 0 || args[0].equals("visibility")) {
            VisibilityBenchmark.run();
        }
        if (args.length == 0 || args[0].equals("detail")) {
            DetailBenchmark.run(args.length > 1 ? Path.of(args[1]) : null);
        }
    }
}
