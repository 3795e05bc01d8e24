package dev.diorama.store;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A PostgreSQL cluster of the tests' own, on a free loopback port. */
public final class TestPostgres implements AutoCloseable {
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");
    private static TestPostgres shared;

    private final Path programs = findPrograms();
    private final Path folder;
    private final int port;
    private final String options;
    private int databases;
    private boolean running;

    /** Takes server settings as {@code name=value}. */
    public TestPostgres(String... settings) {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
            folder = Files.createTempDirectory("diorama-postgres");
            if (IS_ROOT) {
                Files.setOwner(
                        folder,
                        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        options = "-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c max_connections=200"
                + Stream.of(settings).map(setting -> " -c " + setting).reduce("", String::concat);
        run("initdb", "-D", "data", "-U", "diorama", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
        start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public static synchronized TestPostgres shared() {
        if (shared == null) {
            shared = new TestPostgres();
        }
        return shared;
    }

    /** An empty database. */
    public synchronized TestStore newStore() {
        String name = "store" + ++databases;
        new TestStore(null, url("postgres")).sql("create database " + name);
        return new TestStore(null, url(name));
    }

    /** A new database, made from a dump of another. */
    public synchronized TestStore copyOf(TestStore original) {
        TestStore copy = newStore();
        run("pg_dump", "-Fc", "-f", "dump", original.url().substring("jdbc:".length()));
        run("pg_restore", "-d", copy.url().substring("jdbc:".length()), "dump");
        return copy;
    }

    public synchronized void start() {
        run("pg_ctl", "start", "-D", "data", "-l", "log", "-w", "-o", options);
        running = true;
    }

    /** Stops as a power cut would, as far as the server's memory goes: what it has not written is lost. */
    public synchronized void crash() {
        run("pg_ctl", "stop", "-D", "data", "-w", "-m", "immediate");
        running = false;
    }

    @Override
    public synchronized void close() {
        if (running) {
            crash();
        }
        FileSystemUtils.deleteRecursively(folder.toFile());
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=diorama";
    }

    private void run(String program, String... arguments) {
        // PostgreSQL refuses to run as root.
        List<String> command = new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new IllegalStateException(command + " failed: " + output);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** On the PATH, or where Debian and Ubuntu keep them. */
    private static Path findPrograms() {
        File[] versions = new File("/usr/lib/postgresql").listFiles();
        Stream<Path> packaged = Stream.of(versions == null ? new File[0] : versions)
                .sorted(Comparator.reverseOrder())
                .map(version -> version.toPath().resolve("bin"));
        return Stream.concat(
                        packaged,
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of))
                .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("These tests need PostgreSQL; scripts/test installs it."));
    }
}
