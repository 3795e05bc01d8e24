package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** What is read and sent back, or backed up and restored, stays as it was. */
class RoundTripIT {
    private final String scene = Client.newScene();
    private final String id = scene.substring("/scenes/".length());
    private final String textured = "{'mesh':{'shape':'box'},'material':{'texture':'" + id + "'}}";
    private Client server;

    @Test
    void aNodeKeepsItsTextureUntilTheAssetIsNamedAnew() {
        server = SharedJars.on(TestStore.Kind.SQLITE);
        String first = upload(id, 1);
        server.put(scene + "/nodes/a", textured).ok();
        String second = upload(id, 2);

        Answer read = server.get(scene + "/nodes/a");
        server.put(scene + "/nodes/a", read.bytes()).ok();
        assertThat(server.get(scene + "/nodes/a").json()).isEqualTo(read.json());
        assertThat(textureHash()).isEqualTo(first);

        String other = upload(id + "-other", 3);
        server.put(scene + "/nodes/a", read.text().replace("\"" + id + "\"", "\"" + id + "-other\""))
                .ok();
        assertThat(textureHash()).isEqualTo(other);

        server.patch(scene + "/nodes/a", textured).ok();
        assertThat(textureHash()).isEqualTo(second);
        server.patch(scene + "/nodes/a", "{'material':{'textureHash':'" + first + "'}}")
                .refused(422, "/material/textureHash", "goes with");
    }

    @OnEachStore
    void numbersInDataStayAsTheyWereWritten(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        String data =
                "{\"p\":0.1234567890123456789,\"n\":123456789012345678901234567890,\"e\":1e400,\"z\":-0.0,\"t\":1.50}";
        long first = server.put(scene + "/nodes/a", "{'data':" + data + "}").revision();
        server.patch(scene + "/nodes/a", "{'name':'renamed'}").ok();
        server.put(scene + "-copy/document", server.get(scene + "/document").bytes())
                .ok();
        for (String path : List.of(scene + "/nodes/a", scene + "/nodes/a?revision=" + first, scene + "-copy/nodes/a")) {
            assertThat(server.get(path).text()).contains(data);
        }
    }

    @Test
    void fixedBoundsChangeNoAnswer() {
        server = SharedJars.on(TestStore.Kind.SQLITE);
        for (String hint : List.of("", ",'fixedBounds':{'min':[-1,-1,-1],'max':[1,1,1]}")) {
            server.put(scene + "/nodes/cart", "{'children':[{'id':'load','mesh':{'shape':'box'}}]" + hint + "}")
                    .ok();
            server.put(scene + "/nodes/wall", "{'mesh':{'shape':'box'},'position':[10,0,0]}")
                    .ok();
            server.patch(scene + "/nodes/load", "{'position':[9.5,0.1,0.1]}").ok();
            assertThat(server.post(scene + "/collisions", "{'a':'wall'}").ok().text())
                    .contains("load");
            assertThat(server.get(scene + "/draw-list?eye=10,0,3&target=10,0,0").each("node"))
                    .containsExactlyInAnyOrder("load", "wall");
            assertThat(server.get(scene + "/nodes/cart").numbers("/world/bounds/max")[0])
                    .isEqualTo(10);
        }
    }

    @OnEachStore
    void aBackupRestoresWhenAllItsFilesAreGone(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        String first = upload(id, 1);
        long withTexture = server.put(scene + "/nodes/a", textured).revision();
        byte[] early = server.get(scene + "/document").ok().bytes();
        assertThat(server.get(scene + "/document?assets=false")
                        .json()
                        .at("/assets/0")
                        .has("data"))
                .isFalse();
        upload(id, 2);
        server.delete(scene + "/nodes/a").ok();
        server.delete("/assets/" + id).ok();
        server.post(scene + "/revert", "{'revision':" + withTexture + "}").ok();
        server.put(
                        scene + "/document",
                        server.get(scene + "/document?assets=false").ok().bytes())
                .ok();
        byte[] afterRevert = server.get(scene + "/document").ok().bytes();

        for (byte[] backup : List.of(early, afterRevert)) {
            server.delete(scene + "?purge=true").ok();
            assertThat(server.delete("/assets/" + id).status()).isIn(204, 404);
            Eventually.holds(() ->
                    SharedJars.store(kind).sql("select count(*) from contents where hash = '" + first + "'") == 0);
            server.put(scene + "/document", backup).expect(201);
            assertThat(textureHash()).isEqualTo(first);
        }
    }

    @Test
    void aBackupOfAClockAtItsEndRestores() {
        server = SharedJars.on(TestStore.Kind.SQLITE);
        server.put(scene, "{'clock':{'time':1e30,'speed':1e30}}").ok();
        server.put(scene + "/nodes/a", "{}").ok();
        ObjectNode backup = (ObjectNode) server.get(scene + "/document").json();
        assertThat(backup.at("/settings/clock/time").asDouble()).isEqualTo(1e30);
        server.put(scene + "/document", backup.toString()).ok();

        backup.withObject("/settings/clock").put("time", 3e31);
        server.put(scene + "/document", backup.toString()).ok();
    }

    @OnEachStore
    void aBackupGoesOverADamagedSceneWhichStaysInTheTrash(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        long before = server.put(scene + "/nodes/a", "{}").revision();
        byte[] backup = server.get(scene + "/document").bytes();
        // A trip through the trash takes it out of memory.
        server.delete(scene).ok();
        SharedJars.store(kind)
                .sql("update records set checksum = 0 where scene = (select number from trash where scene = '" + id
                        + "')");
        server.post("/trash/" + server.get("/trash").each("id").get(0) + "/restore", "")
                .ok();
        server.get(scene + "/nodes").refused(503, null, "damaged");

        assertThat(server.put(scene + "/document", backup).revision()).isGreaterThan(before);
        assertThat(server.get(scene + "/nodes").each("id")).containsExactly("a");
        assertThat(server.get("/trash").each("scene")).contains(id);
    }

    @OnEachStore
    void aReadAtAnInstantSeesThatRevisionAndThatSceneTime(TestStore.Kind kind) throws InterruptedException {
        server = SharedJars.on(kind);
        server.put(scene, "{'clock':{'time':100,'speed':2}}").ok();
        for (int i = 0; i < 6; i++) {
            Thread.sleep(3);
            server.put(scene + "/nodes/n" + i, "{}").ok();
        }
        List<Instant> commits = server.get(scene + "/revisions").each("committedAt").stream()
                .map(Instant::parse)
                .sorted()
                .toList();
        for (int i = 0; i < commits.size(); i++) {
            for (Instant at : List.of(commits.get(i), commits.get(i).plusMillis(1))) {
                Answer answer = server.get(scene + "?at="
                        + DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(at.atOffset(ZoneOffset.ofHours(-2))));
                assertThat(answer.json().get("nodeCount").asInt()).isEqualTo(i);
                assertThat(answer.json().at("/clock/time").asDouble())
                        .isCloseTo(
                                100 + 2 * Duration.between(commits.get(0), at).toMillis() / 1000.0, within(1e-9));
                assertThat(answer.header("Diorama-Warnings")).isNull();
            }
        }
        server.get(scene + "/nodes?at=" + commits.get(0).minusMillis(1)).refused(410, null, "history starts at");
        server.get(scene + "/nodes?at=yesterday").refused(422, null, "RFC 3339");
        server.get(scene + "/nodes?revision=1&at=" + commits.get(0)).refused(422, null, "in place of");
    }

    private String upload(String asset, int version) {
        return server.put("/assets/" + asset, Noise.png(4, 31L * id.hashCode() + version))
                .json()
                .get("hash")
                .asString();
    }

    private String textureHash() {
        return server.get(scene + "/nodes/a").json().at("/material/textureHash").asString();
    }
}
