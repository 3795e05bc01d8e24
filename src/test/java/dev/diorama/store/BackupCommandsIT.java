package dev.diorama.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.diorama.LongRun;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar's {@code backup} and {@code restore}. */
class BackupCommandsIT {
    @TempDir
    Path folder;

    @Test
    void aBackupOfARunningStoreReplacesOneThatCrashedAndNoRevisionIsUsedAgain() throws IOException {
        TestStore store = TestStore.Kind.SQLITE.create();
        String data = "--data-dir=" + store.folder();
        byte[] picture = Noise.png(16, 1);
        long highest;
        try (JarProcess jar = Jars.start(store)) {
            Client server = jar.client();
            server.put("/assets/picture", picture).ok();
            server.put("/scenes/plant/nodes/early", "{}").ok();
            assertThat(JarProcess.command(folder, "backup", "copy.db", data).finish())
                    .startsWith("Wrote copy.db");
            assertThat(JarProcess.command(folder, "backup", "copy.db", data).fail())
                    .contains("--force");
            assertThat(JarProcess.command(folder, "restore", "copy.db", data).fail())
                    .contains("in use");
            server.put("/scenes/plant/nodes/late", "{}").ok();
            server.put("/scenes/newer/nodes/late", "{}").ok();
            highest = server.put("/scenes/plant/nodes/later", "{}").revision();
        }
        assertThat(store.folder().resolve("diorama.db-wal")).isNotEmptyFile();
        for (Path file : List.of(
                folder.resolve("copy.db"),
                store.folder().resolve("diorama.db"),
                store.folder().resolve("diorama.db-wal"))) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }

        Files.writeString(folder.resolve("notes.txt"), "Not a database. ".repeat(100));
        assertThat(JarProcess.command(folder, "restore", "notes.txt", data).fail())
                .contains("not a database", "Nothing was changed");
        assertThat(JarProcess.command(folder, "restore", "copy.db", data)
                        .finish()
                        .lines())
                .hasSize(2)
                .first()
                .asString()
                .startsWith("Restored 1 scene into");

        try (TestServer server = store.start()) {
            assertThat(server.get("/scenes").each("id")).containsExactly("plant");
            assertThat(server.get("/scenes/plant/nodes").each("id")).containsExactly("early");
            assertThat(server.get("/scenes/plant/nodes?revision=1").each("id")).containsExactly("early");
            server.get("/assets/picture").ok();
            server.put("/scenes/plant", "{}", "If-Match", "\"" + highest + "\"").expect(412);
            for (String scene : List.of("plant", "newer")) {
                assertThat(server.put("/scenes/" + scene + "/nodes/next", "{}").revision())
                        .isGreaterThan(highest);
            }
        }
        try (Stream<Path> files = Files.list(store.folder())) {
            Path old = files.filter(Files::isDirectory)
                    .reduce((one, another) -> fail("Left behind: " + one + ", " + another))
                    .orElseThrow();
            try (TestServer server = new TestStore(old, null).start()) {
                assertThat(server.get("/scenes/plant/nodes").each("id")).containsExactly("early", "late", "later");
            }
        }
    }

    @Test
    void aRestoreThatWasCutShortIsFinishedOrClearedAwayAtTheNextStart() throws IOException {
        TestStore store = TestStore.Kind.SQLITE.create();
        Files.writeString(store.folder().resolve("diorama.db"), "The store that was to be replaced");
        Files.copy(
                Path.of("src/test/resources/fixtures/v1/diorama.db"),
                store.folder().resolve("diorama.db.restored"));
        Files.createFile(
                Files.createDirectory(store.folder().resolve("restoring")).resolve("diorama.db"));
        try (TestServer server = store.start()) {
            assertThat(server.get("/scenes").each("id")).containsExactly("plant");
            assertThat(store.folder().resolve("restoring")).doesNotExist();
        }
    }

    @Test
    @LongRun
    void aProcessKilledInTheMiddleOfADocumentLeavesNoTemporaryFile() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        try (JarProcess jar = JarProcess.start(
                        folder,
                        List.of("-Djava.io.tmpdir=" + temporary, "-XX:TieredStopAtLevel=1"),
                        "--diorama.showcase=false");
                Socket socket = Abuse.open(jar.client(), "PUT /scenes/plant/document", 100 << 20)) {
            socket.getOutputStream().write(" ".repeat(40 << 20).getBytes(UTF_8));
            jar.kill();
        }
        try (Stream<Path> files = Files.walk(temporary)) {
            // The renderer's libraries are unpacked once, to a place that every start uses.
            assertThat(files.filter(Files::isRegularFile)
                            .filter(file -> !file.toString().contains("lwjgl")))
                    .isEmpty();
        }
    }
}
