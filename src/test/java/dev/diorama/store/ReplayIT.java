package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.codec.Contents;
import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Memory;
import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SceneRows;
import dev.diorama.scene.component.Metadata;
import dev.diorama.store.database.Database;
import dev.diorama.store.database.StoreSettings;
import dev.diorama.store.format.Encoder;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

/** What the log needs of assets and of memory to be read again. */
class ReplayIT {
    private final TestServer server = Servers.on(TestStore.Kind.SQLITE);
    private final TestStore store = Servers.store(TestStore.Kind.SQLITE);
    private final Database database = server.bean("database", Database.class);
    private final String scene = Client.newScene();
    private final String id = scene.substring("/scenes/".length());

    @Test
    void anAssetThatOneWriteUsedAndLetGoIsKeptAndCountsAsLog() {
        byte[] model = TestGlb.triangle().set("/nodes/0/name", "'fleeting'").bytes();
        byte[] image = TestImages.png(1, 0x0F1E2DFF);
        server.put("/assets/fleeting", model).ok();
        server.put("/assets/glimpse", image).ok();
        server.post(
                        scene + "/batch",
                        "{'ops':[{'op':'put','id':'a','node':{'model':{'asset':'fleeting'},'material':{'texture':'glimpse'}}},{'op':'delete','id':'a'}]}")
                .ok();
        List.of("fleeting", "glimpse")
                .forEach(asset -> server.delete("/assets/" + asset).ok());

        store.sql("update contents set review_at = 0");
        server.bean("contentStore", ContentStore.class).dropUnused();

        for (byte[] file : List.of(model, image)) {
            assertThat(store.sql("select count(*) from contents where hash = '" + ContentHash.of(file) + "'"))
                    .isOne();
        }
        assertThat(row().tailBytes() - row().bytes()).isEqualTo(model.length + image.length);
    }

    @Test
    void aReplayLetsGoOfTheModelsThatTheSceneDid() {
        server.put("/assets/one", TestGlb.triangle().bytes()).ok();
        server.put("/assets/other", TestGlb.textured().bytes()).ok();
        List.of("one", "other", "one")
                .forEach(asset -> server.put(scene + "/nodes/a", "{'model':{'asset':'" + asset + "'}}")
                        .ok());
        AtomicInteger loads = new AtomicInteger();

        assertThat(new SceneStore(database, contentsAfter(loads::incrementAndGet)).current(id, null))
                .isPresent();

        assertThat(loads).hasValue(3);
    }

    @Test
    void historyWaitsOutAShortageOfMemoryUntilItIsFarOverItsLimit() {
        server.put("/assets/one", TestGlb.triangle().bytes()).ok();
        server.put(scene + "/nodes/a", "{'model':{'asset':'one'}}").ok();
        for (int step = 0; step < 20; step++) {
            server.put(scene + "/nodes/b", "{'name':'" + step + "x".repeat(500) + "'}")
                    .ok();
        }
        snapshot(compactor(row().bytes()));
        long bytes = row().bytes();

        assertThatThrownBy(() -> compactor(bytes).compact(row(), true)).hasMessageContaining("-Xmx");
        assertThat(row().base()).isZero();

        compactor(bytes / 2 - 1).compact(row(), true);
        assertThat(row().base()).isEqualTo(21);
    }

    @Test
    void aSnapshotThatPassedThroughAFileLoads() {
        String name = new Random(1)
                .ints(3_000_000, 'a', 'z')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        server.put(scene + "/nodes/a", "{'name':'" + name + "'}").ok();

        snapshot(compactor(1));

        assertThat(row().snapshot()).isOne();
        SceneGraph loaded = load();
        assertThat(name.equals(loaded.components(loaded.find("a")).get(Metadata.NAME)))
                .isTrue();
    }

    @Test
    void aSummaryThatCannotBeReadIsMadeAgain() {
        server.put(scene + "/nodes/a", "{}").ok();
        store.sql("update scenes set summary = x'01' where id = '" + id + "'");

        assertThat(server.get("/scenes").ok().each("id")).contains(id);
    }

    private SceneRow row() {
        return server.bean("sceneStore", SceneStore.class).row(id).orElseThrow();
    }

    private SceneGraph load() {
        return server.bean("sceneStore", SceneStore.class).current(id, null).orElseThrow();
    }

    private void snapshot(Compactor compactor) {
        try (Spool spool = new Spool()) {
            SceneRows rows = load().rows();
            compactor.keepSnapshot(id, row().head(), Encoder.snapshot(rows, spool), rows.meshes.values(), false);
        }
    }

    /** One that has no memory for a model. */
    private Compactor compactor(long limit) {
        Contents tooLarge = contentsAfter(() -> Memory.reserve(Long.MAX_VALUE, "Loading an asset"));
        return new Compactor(
                database,
                tooLarge,
                server.bean("contentStore", ContentStore.class),
                new StoreSettings("data", DataSize.ofBytes(limit), Duration.ZERO));
    }

    private Contents contentsAfter(Runnable eachLoad) {
        Contents real = server.bean("assetFiles", Contents.class);
        return (Contents) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Contents.class}, (proxy, method, arguments) -> {
                    eachLoad.run();
                    return method.invoke(real, arguments);
                });
    }
}
