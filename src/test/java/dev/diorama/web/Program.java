package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Another program, run as a user would run it. What it prints to either stream is kept. */
public final class Program implements AutoCloseable {
    private static final long PATIENCE_MINUTES = 3;

    private final Process process;
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Optional<String>> unread = new LinkedBlockingQueue<>();

    public Program(Path folder, Map<String, String> environment, String... command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("no_proxy", "localhost");
        builder.environment().remove("DIORAMA_TOKEN");
        builder.environment().putAll(environment);
        process = builder.start();
        Thread reader = new Thread(this::read, "program-output");
        reader.setDaemon(true);
        reader.start();
    }

    /** Runs to the end, which must be a success, and returns the output. */
    public static String run(Path folder, String... command) throws IOException {
        try (Program program = new Program(folder, Map.of(), command)) {
            return program.finish();
        }
    }

    /** Waits for the end, which must be a success, and returns the output. */
    public String finish() {
        assertThat(exitCode()).as(this::output).isZero();
        return output();
    }

    /** Waits for the end, which must be a failure, and returns the output. */
    public String fail() {
        assertThat(exitCode()).as(this::output).isNotZero();
        return output();
    }

    private int exitCode() {
        while (nextLine().isPresent()) {
            // The lines are kept.
        }
        return process.onExit().join().exitValue();
    }

    /** Passes over lines until one has the pattern. */
    public Matcher await(String pattern) {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(PATIENCE_MINUTES);
        while (System.nanoTime() - deadline < 0) {
            Matcher line = Pattern.compile(pattern).matcher(nextLine().orElseThrow(() -> failure("It ended")));
            if (line.find()) {
                return line;
            }
        }
        throw failure("It never printed " + pattern);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
    }

    /** Empty at the end. */
    private Optional<String> nextLine() {
        try {
            Optional<String> line = unread.poll(PATIENCE_MINUTES, TimeUnit.MINUTES);
            return Optional.ofNullable(line).orElseThrow(() -> failure("It fell silent"));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private AssertionError failure(String what) {
        return new AssertionError(what + ". Its output:\n" + output());
    }

    private String output() {
        return String.join("\n", lines);
    }

    private void read() {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            output.lines().forEach(line -> {
                lines.add(line);
                unread.add(Optional.of(line));
            });
        } catch (IOException | UncheckedIOException e) {
            lines.add("The output broke off: " + e);
        } finally {
            unread.add(Optional.empty());
        }
    }
}
