package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code target/diorama.jar} in a process of its own, on a free loopback port. */
public final class JarProcess implements AutoCloseable {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final Path JAR = Path.of("target", "diorama.jar").toAbsolutePath();
    private static final Path UNPACKED = JAR.resolveSibling("unpacked").resolve("arguments");
    private static final Pattern ADDRESS = Pattern.compile("API docs +https?://[^/]+:(\\d+)/");
    private static final long PATIENCE_MINUTES = 3;

    private final Process process;
    private final List<String> lines = Collections.synchronizedList(new ArrayList<>());
    private final CompletableFuture<Integer> port = new CompletableFuture<>();

    private JarProcess(Process process) {
        this.process = process;
    }

    /** Runs in {@code folder}, and returns once it is ready. If it ends first, the failure has its output. */
    public static JarProcess start(Path folder, List<String> jvmOptions, String... arguments) throws IOException {
        return launch(List.of(), folder, jvmOptions, List.of("-jar", JAR.toString()), arguments);
    }

    /** The same as {@code scripts/run} starts it, which is sooner, if {@code scripts/unpack} has run since the build. */
    public static JarProcess startUnpacked(Path folder, List<String> jvmOptions, String... arguments)
            throws IOException {
        return UNPACKED.toFile().lastModified() > JAR.toFile().lastModified()
                ? launch(List.of(), folder, jvmOptions, List.of("@" + UNPACKED), arguments)
                : start(folder, jvmOptions, arguments);
    }

    public static JarProcess startOther(Path jar, List<String> jvmOptions, String... arguments) throws IOException {
        return launch(
                List.of(),
                JAR.getParent(),
                jvmOptions,
                List.of("-jar", jar.toAbsolutePath().toString()),
                arguments);
    }

    /** Runs it through another program, such as {@code nsenter}. */
    public static JarProcess startThrough(List<String> wrapper, String... arguments) throws IOException {
        return launch(
                wrapper,
                JAR.getParent(),
                List.of("-Xmx512m", "-XX:TieredStopAtLevel=1"),
                List.of("-jar", JAR.toString()),
                arguments);
    }

    /** Runs one of the jar's commands. */
    public static Program command(Path folder, String... arguments) throws IOException {
        return new Program(
                folder,
                Map.of(),
                Stream.concat(Stream.of(JAVA, "-XX:TieredStopAtLevel=1", "-jar", JAR.toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private static JarProcess launch(
            List<String> wrapper, Path folder, List<String> jvmOptions, List<String> program, String... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(JAVA);
        command.addAll(jvmOptions);
        command.addAll(program);
        command.addAll(List.of(arguments));
        if (command.stream().noneMatch(argument -> argument.startsWith("--server.port="))) {
            command.add("--server.port=0");
        }
        JarProcess jar = new JarProcess(new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start());
        Thread reader = new Thread(jar::readOutput, "jar-output");
        reader.setDaemon(true);
        reader.start();
        if (jar.port.completeOnTimeout(0, PATIENCE_MINUTES, TimeUnit.MINUTES).join() == 0) {
            jar.kill();
            throw new IllegalStateException("The jar did not get ready. It printed:\n" + jar.output());
        }
        return jar;
    }

    public Client client() {
        return new Client(port.join());
    }

    public long pid() {
        return process.pid();
    }

    /** All that it has printed so far. */
    public String output() {
        return String.join("\n", List.copyOf(lines));
    }

    /** Asks it to end, as Ctrl-C does, and waits until it has. */
    public void stop() {
        process.toHandle().destroy();
        awaitExit();
    }

    /** Ends it with no warning, as a crash does. */
    public void kill() {
        process.toHandle().destroyForcibly();
        awaitExit();
    }

    @Override
    public void close() {
        kill();
    }

    private void awaitExit() {
        process.onExit().orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES).join();
    }

    private void readOutput() {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            output.lines().forEach(line -> {
                lines.add(line);
                Matcher address = ADDRESS.matcher(line);
                if (address.find()) {
                    port.complete(Integer.valueOf(address.group(1)));
                }
            });
        } catch (IOException | UncheckedIOException e) {
            lines.add("The output broke off: " + e);
        } finally {
            port.complete(0);
        }
    }
}
