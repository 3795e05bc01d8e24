package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.web.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A store that cannot be trusted is refused in plain words, and left as it is. */
class RefusedStoreIT {
    @OnEachStore
    void aNewerStore(TestStore.Kind kind) throws IOException {
        TestStore store = filled(kind);
        store.sql("insert into flyway_schema_history (installed_rank, version, description, type, script, installed_by,"
                + " execution_time, success) values (999, '999', 'later', 'SQL', 'V999__later.sql', 'test', 1, true)");
        byte[] before = kind == TestStore.Kind.SQLITE ? Files.readAllBytes(file(store)) : null;

        assertRefused(store, "newer Diorama (store version 999)");

        if (before != null) {
            assertThat(file(store)).hasBinaryContent(before);
        }
        assertThat(store.sql("select count(*) from records")).isEqualTo(3);
    }

    @Test
    void aDamagedFile() throws IOException {
        TestStore store = filled(TestStore.Kind.SQLITE);
        byte[] whole = Files.readAllBytes(file(store));
        byte[] overwritten = whole.clone();
        Arrays.fill(overwritten, whole.length / 2, whole.length / 2 + 8192, (byte) 0x55);
        byte[] text = "These are someone's notes, and no database.".getBytes(StandardCharsets.UTF_8);

        for (byte[] damaged : List.of(overwritten, Arrays.copyOf(whole, whole.length / 2), text)) {
            Files.write(file(store), damaged);
            assertRefused(store, "damaged");
            assertThat(file(store)).hasBinaryContent(damaged);
        }
    }

    @Test
    void anotherProgramsDatabase() throws IOException {
        TestStore store = TestStore.Kind.SQLITE.create();
        store.sql("create table recipes (name text)");
        byte[] before = Files.readAllBytes(file(store));

        assertRefused(store, "some other program");
        assertThat(file(store)).hasBinaryContent(before);
    }

    @Test
    void aDatabaseThatIsNotPostgres() {
        assertRefused(new TestStore(null, "jdbc:mysql://localhost/x"), "spring.datasource.url must look like");
    }

    @OnEachStore
    void aDamagedOrNewerRecordStopsOnlyItsOwnScene(TestStore.Kind kind) {
        TestStore store = filled(kind);
        String ofA = " where revision = 2 and scene = (select number from scenes where id = 'a')";
        store.sql("update records set checksum = checksum + 1" + ofA);
        store.sql("update scenes set summary = null");
        try (TestServer server = store.start()) {
            server.get("/scenes/a").refused(503, null, "'a'", "damaged", "checksum");
            assertThat(server.post("/scenes/a/nodes", "{}")
                            .refused(503, null, "damaged")
                            .header("Retry-After"))
                    .isNull();
            assertThat(server.get("/scenes/a/nodes?revision=1").each("id")).containsExactly("first");
            assertThat(server.get("/scenes").each("id")).contains("b");

            store.sql("update records set checksum = checksum - 1, format = 99" + ofA);
            server.get("/scenes/a").refused(503, null, "newer Diorama", "99");
            assertThat(store.sql("select count(*) from records")).isEqualTo(3);

            store.sql("update records set format = 1");
            assertThat(server.get("/scenes/a/nodes").each("id")).containsExactly("first", "second");
        }
    }

    private static TestStore filled(TestStore.Kind kind) {
        TestStore store = kind.create();
        try (TestServer server = store.start()) {
            server.put("/scenes/a/nodes/first", "{}").ok();
            server.put("/scenes/a/nodes/second", "{}").ok();
            server.put("/scenes/b/nodes/other", "{}").ok();
        }
        return store;
    }

    private static Path file(TestStore store) {
        return store.folder().resolve("diorama.db");
    }

    private static void assertRefused(TestStore store, String words) {
        assertThatThrownBy(() -> store.start().close()).rootCause().hasMessageContaining(words);
    }
}
