package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.LongRun;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Old versions of meshes and textures give way before the layout's history does. */
class LiveDataIT {
    private final String scene = Client.newScene();
    private final String id = scene.substring("/scenes/".length());
    private Client server;
    private TestStore store;

    @OnEachStore
    @LongRun
    void meshesThinFirst(TestStore.Kind kind) {
        start(kind);
        long first = layout();
        List<JsonNode> versions = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            server.put(scene + "/meshes/cloud", Noise.points(10_000, i)).ok();
            versions.add(server.get(scene + "/revisions?limit=1").json().at("/items/0"));
        }
        Eventually.compacted(store, id);
        assertThat(recordBytes()).isLessThan(SharedJars.HISTORY_BYTES);
        assertThat(server.get(scene + "/nodes?revision=" + first).each("id")).containsExactly("deleted");
        List<String> kept = server.get(scene + "/revisions").each("revision");
        assertThat(kept).hasSizeLessThan(80);
        for (int i = 0; i < versions.size(); i++) {
            JsonNode version = versions.get(i);
            Answer atItsTime = server.get(
                            scene + "?at=" + version.get("committedAt").asString())
                    .ok();
            boolean isKept = kept.contains(version.get("revision").asString());
            assertThat(atItsTime.header("Diorama-Warnings") == null).isEqualTo(isKept);
            if (isKept) {
                assertThat(server.get(scene + "/meshes/cloud?revision=" + version.get("revision"))
                                .numbers("/positions"))
                        .isEqualTo(Answer.numbers(
                                Answer.parse(Noise.points(10_000, i)).get("positions")));
            }
        }
    }

    @OnEachStore
    void texturesCountTowardsTheHistory(TestStore.Kind kind) {
        start(kind);
        long first = layout();
        takeUpTextures(0, 30);
        assertBoundedAndWhole(first);
    }

    @Test
    void aFrustumsImagesThinAsTexturesDo() {
        start(TestStore.Kind.SQLITE);
        long first = layout();
        takeUpTextures(0, 30, "{'camera':{'frustum':{'texture':'" + id + "'}}}");
        assertBoundedAndWhole(first);
    }

    @Test
    void whatTheFirstReleaseStoredThinsToo() {
        start(TestStore.Kind.SQLITE);
        long first = layout();
        takeUpTextures(0, 5);
        // As the migration leaves them.
        store.sql("update records set live = null where scene = " + number());
        store.sql("update pins set mentions = 0 where scene = " + number());
        takeUpTextures(5, 20);
        assertBoundedAndWhole(first);
        // Which of the four later versions stay depends on where the clock's seconds fall.
        assertThat(server.get(scene + "/revisions").each("revision"))
                .map(Long::valueOf)
                .filteredOn(revision -> revision >= first + 3 && revision <= first + 6)
                .hasSizeLessThan(4);
    }

    @Test
    void theStoreIsHandedLessThanTwiceWhatWasSent() {
        start(TestStore.Kind.SQLITE);
        layout();
        store.sql("create table handed (bytes)");
        store.sql("create trigger handing after insert on records when new.scene = " + number()
                + " begin insert into handed values (length(new.body)); end");
        long sent = 0;
        for (int i = 0; i < 300; i++) {
            byte[] mesh = Noise.binaryPoints(10_000, i).array();
            server.put(scene + "/meshes/cloud", mesh).ok();
            sent += mesh.length;
        }
        Eventually.holds(() -> recordBytes() < SharedJars.HISTORY_BYTES);
        store.sql("drop trigger handing");
        assertThat(store.sql("select sum(bytes) from handed")).isBetween(sent / 2, 2 * sent);
    }

    private void start(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        store = SharedJars.store(kind);
    }

    private long layout() {
        long first = server.put(scene + "/nodes/deleted", "{}").revision();
        server.delete(scene + "/nodes/deleted").ok();
        return first;
    }

    private void takeUpTextures(int from, int to) {
        takeUpTextures(from, to, "{'mesh':{'shape':'plane'},'material':{'texture':'" + id + "'}}");
    }

    private void takeUpTextures(int from, int to, String node) {
        for (int i = from; i < to; i++) {
            server.put("/assets/" + id, Noise.png(500, 1000L * id.hashCode() + i))
                    .ok();
            server.put(scene + "/nodes/screen", node).ok();
        }
    }

    private void assertBoundedAndWhole(long first) {
        String filesOfThisSize =
                "select sum(bytes) from contents where bytes > 1000000 and (hash in (select hash from pins where scene = "
                        + number() + ") or hash not in (select hash from pins))";
        Eventually.holds(() -> recordBytes() + store.sql(filesOfThisSize) < SharedJars.HISTORY_BYTES + (1 << 20));
        assertThat(server.get(scene + "/nodes?revision=" + first).each("id")).containsExactly("deleted");
        for (String revision : server.get(scene + "/revisions").each("revision")) {
            // Compaction may still be at work.
            assertThat(server.get(scene + "/draw-list?revision=" + revision).status())
                    .isIn(200, 410);
        }
    }

    private long number() {
        return store.sql("select number from scenes where id = '" + id + "'");
    }

    private long recordBytes() {
        return store.sql("select sum(length(body)) from records where scene = " + number());
    }
}
