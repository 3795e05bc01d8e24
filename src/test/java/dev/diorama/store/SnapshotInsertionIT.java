package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.codec.Contents;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Metadata;
import dev.diorama.store.database.Database;
import dev.diorama.store.format.Encoder;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.util.ArrayList;
import java.util.List;

class SnapshotInsertionIT {
    private static final String LONG_NAME = "x".repeat(2_500_000);

    private final String scene = Client.newScene();
    private final String id = scene.substring("/scenes/".length());
    private TestServer server;

    @OnEachStore
    void unfinishedSnapshotsAreNeverReadAndTheNextClearsThemAway(TestStore.Kind kind) {
        server = Servers.on(kind);
        server.put(scene + "/nodes/a", "{'name':'" + LONG_NAME + "'}").ok();
        SnapshotInsertion overtaken = insertion();
        assertThat(overtaken.step()).isTrue();
        long newest = server.put(scene + "/nodes/b", "{}").revision();
        assertThat(load().nodeCount()).isEqualTo(2);

        SnapshotInsertion first = insertion();
        SnapshotInsertion rival = insertion();
        assertThat(List.of(first.step(), first.step(), rival.step(), first.step()))
                .containsExactly(true, true, true, false);
        assertThat(row().snapshot()).isZero();
        assertThat(List.of(rival.step(), rival.step(), overtaken.step())).containsExactly(true, false, false);

        assertThat(row().snapshot()).isEqualTo(newest);
        String own = " from records where scene = " + row().number();
        assertThat(Servers.store(kind).sql("select count(distinct revision)" + own + " and kind = 1"))
                .isOne();
        assertThat(Servers.store(kind).sql("select sum(bytes)" + own + " and part = 0"))
                .isEqualTo(row().bytes());
        SceneGraph loaded = load();
        assertThat(LONG_NAME.equals(loaded.components(loaded.find("a")).get(Metadata.NAME)))
                .isTrue();
    }

    @OnEachStore
    void aTrimmingClearsAwayWhatAnInterruptedOneLeft(TestStore.Kind kind) {
        server = Servers.on(kind);
        server.put(scene + "/nodes/a", "{'name':'" + LONG_NAME + "'}").ok();
        long base =
                server.put(scene + "/nodes/a", "{'name':'" + LONG_NAME + "y'}").revision();
        long later = server.put(scene + "/nodes/b", "{}").revision();
        long newest = server.put(scene + "/nodes/c", "{}").revision();
        insertion().run();
        SceneStore store = server.bean("sceneStore", SceneStore.class);
        for (long revision : List.of(base, later)) {
            assertThat(insertion(store.at(store.row(id).orElseThrow(), revision, false)
                                    .orElseThrow())
                            .step())
                    .isTrue();
        }
        assertThat(store.at(store.row(id).orElseThrow(), later, false)
                        .orElseThrow()
                        .nodeCount())
                .isEqualTo(2);

        Database database = server.bean("database", Database.class);
        new Trimming(
                        database,
                        history(),
                        server.bean("assetFiles", Contents.class),
                        row().bytes() - 100_000,
                        Long.MAX_VALUE)
                .dropOldest();

        assertThat(List.of(row().base(), row().snapshot())).containsExactly(base, newest);
        String own = " from records where scene = " + row().number();
        assertThat(Servers.store(kind).sql("select count(*)" + own + " and kind = 1 and revision = " + later))
                .isZero();
        assertThat(Servers.store(kind).sql("select sum(bytes)" + own + " and part = 0"))
                .isEqualTo(row().bytes());
        assertThat(store.at(store.row(id).orElseThrow(), later, false)
                        .orElseThrow()
                        .nodeCount())
                .isEqualTo(2);
    }

    private SnapshotInsertion insertion() {
        return insertion(load());
    }

    private SnapshotInsertion insertion(SceneGraph graph) {
        return new SnapshotInsertion(
                server.bean("database", Database.class),
                history(),
                graph.revision(),
                Encoder.snapshot(graph.rows(), new ArrayList<>()),
                row -> true);
    }

    private SceneRow row() {
        return server.bean("sceneStore", SceneStore.class).row(id).orElseThrow();
    }

    private SceneGraph load() {
        return server.bean("sceneStore", SceneStore.class).current(id, null).orElseThrow();
    }

    private SceneHistory history() {
        return new SceneHistory(
                server.bean("database", Database.class), server.bean("contentStore", ContentStore.class), id);
    }
}
