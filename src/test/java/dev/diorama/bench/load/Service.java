package dev.diorama.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.store.TestStore;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** The real jar on a store of its own, and what it costs its machine. */
final class Service implements AutoCloseable {
    private static final Pattern LIVE_BYTES = Pattern.compile("Total +\\d+ +(\\d+)");
    private static final Pattern RESIDENT_KIB = Pattern.compile("VmRSS:\\s+(\\d+)");

    private final TestStore store = TestStore.usual().create();
    private final JarProcess jar;

    /** Another build's jar. */
    Service(Path build, List<String> jvmOptions) throws IOException {
        jar = JarProcess.startOther(
                build, jvmOptions, store.settings("--diorama.showcase=false").toArray(String[]::new));
    }

    Service(List<String> jvmOptions) throws IOException {
        jar = JarProcess.startUnpacked(
                Path.of("target"),
                jvmOptions,
                store.settings("--diorama.showcase=false").toArray(String[]::new));
    }

    Client client() {
        return jar.client();
    }

    Duration processorTime() {
        return ProcessHandle.of(jar.pid())
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow();
    }

    /** The bytes of all that is alive after a full collection. */
    long liveHeap() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process histogram = new ProcessBuilder(jcmd, Long.toString(jar.pid()), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        return number(LIVE_BYTES, new String(histogram.getInputStream().readAllBytes(), UTF_8));
    }

    /** What the store takes on the disk. */
    long storedBytes() throws IOException {
        if (TestStore.usual() == TestStore.Kind.POSTGRESQL) {
            return store.sql("select pg_database_size(current_database())");
        }
        try (Stream<Path> files = Files.walk(store.folder())) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }

    long residentBytes() throws IOException {
        return number(RESIDENT_KIB, Files.readString(Path.of("/proc", Long.toString(jar.pid()), "status"))) << 10;
    }

    private static long number(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        assertThat(found.find()).as(text).isTrue();
        return Long.parseLong(found.group(1));
    }

    @Override
    public void close() throws IOException {
        jar.stop();
        FileSystemUtils.deleteRecursively(store.folder());
        assertThat(jar.output()).doesNotContain("WARN", "ERROR");
    }
}
