package dev.diorama.store;

import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Starts the real jar on a test's store. */
final class Jars {
    private Jars() {}

    static JarProcess start(TestStore store, String... more) throws IOException {
        return start(store, "512m", List.of(more));
    }

    static JarProcess start(TestStore store, String heap, List<String> more) throws IOException {
        // These processes live for seconds, which is too short for the optimising compiler to pay.
        List<String> jvm = List.of("-Xmx" + heap, "-XX:TieredStopAtLevel=1");
        String[] settings = Stream.concat(store.settings("--diorama.showcase=false").stream(), more.stream())
                .toArray(String[]::new);
        return JarProcess.startUnpacked(Path.of("target"), jvm, settings);
    }
}
