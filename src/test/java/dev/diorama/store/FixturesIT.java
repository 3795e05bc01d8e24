package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.model.tiles.TestLas;
import dev.diorama.model.tiles.TestTiles;
import dev.diorama.store.format.Encoder;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What each format version stored still opens. The fixtures are never made again; {@link #main} adds a new version's. */
class FixturesIT {
    private static final String SCENE = "/scenes/plant";

    static IntStream versions() {
        return IntStream.rangeClosed(1, Encoder.FORMAT_VERSION);
    }

    @ParameterizedTest
    @MethodSource("versions")
    void aStoreAndItsDocumentOpenAsTheSameScene(int version) throws IOException {
        TestStore store = TestStore.Kind.SQLITE.create();
        Files.copy(folder(version).resolve("diorama.db"), store.folder().resolve("diorama.db"));
        byte[] document = Files.readAllBytes(folder(version).resolve("document.json"));
        try (TestServer server = store.start()) {
            assertHolds(
                    server.get(SCENE + "/document?assets=true").json(),
                    JsonMapper.shared().readTree(document));
            assertThat(server.get("/scenes").each("id")).containsExactly("plant");
            assertThat(server.get("/assets/kit").json().get("triangles").asInt())
                    .isEqualTo(4);
            List<String> kept = server.get(SCENE + "/revisions").each("revision");
            assertThat(kept).hasSizeGreaterThan(10).endsWith("1");
            kept.forEach(revision ->
                    server.get(SCENE + "/draw-list?revision=" + revision).ok());
            server.patch(SCENE + "/nodes/hall", "{}").ok();

            TestServer elsewhere = Servers.on(TestStore.Kind.POSTGRESQL);
            elsewhere.put("/scenes/fixture" + version + "/document", document).expect(201);
            assertThat(FullScene.state(elsewhere, "/scenes/fixture" + version))
                    .isEqualTo(FullScene.state(server, SCENE));
        }
    }

    /** The release read this FBX's pivots wrongly. {@code nodes.json} has what it answered for each revision. */
    @Test
    void aPlacedFbxKeepsEveryIdEditAndChildOnItsPartUntilItIsUpgraded() throws IOException {
        Path folder = folder(1).resolveSibling("v1-fbx");
        TestStore store = TestStore.Kind.SQLITE.create();
        Files.copy(folder.resolve("diorama.db"), store.folder().resolve("diorama.db"));
        JsonNode answered = JsonMapper.shared().readTree(folder.resolve("nodes.json"));
        String house = "/scenes/house";
        try (TestServer server = store.start()) {
            assertThat(answered).hasSize(5);
            answered.properties()
                    .forEach(revision -> assertHolds(
                            server.get(house + "/nodes?time=1&revision=" + revision.getKey())
                                    .json()
                                    .get("items"),
                            revision.getValue()));
            server.put("/scenes/copy/document", Files.readAllBytes(folder.resolve("document.json")))
                    .expect(201);
            answered.get("5")
                    .forEach(node -> assertHolds(
                            server.get("/scenes/copy/nodes/" + node.get("id").asString() + "?time=1")
                                    .json(),
                            node));

            server.patch(house + "/nodes/d", "{'model':{'hash':null}}").ok();
            assertThat(server.get(house + "/nodes?parent=d:1").each("id")).containsExactlyInAnyOrder("d:2", "sign");
            assertThat(server.get(house + "/nodes?tag=grip").each("name")).containsExactly("handle");
            assertThat(server.get(house + "/nodes?parent=d:2").each("id")).containsExactly("sensor");
            assertThat(server.get(house + "/nodes/d:2?time=1").numbers("/world/position"))
                    .containsExactly(new double[] {4, 1, 1.2}, within(1e-6));
        }
    }

    /** Later releases may add fields and raise the version, and may change nothing else. */
    private static void assertHolds(JsonNode actual, JsonNode expected) {
        if (expected.isObject()) {
            expected.properties().stream()
                    .filter(field -> !field.getKey().equals("version"))
                    .forEach(field -> assertHolds(actual.path(field.getKey()), field.getValue()));
        } else if (expected.isArray()) {
            assertThat(actual).hasSameSizeAs(expected);
            IntStream.range(0, expected.size()).forEach(i -> assertHolds(actual.get(i), expected.get(i)));
        } else {
            assertThat(actual).isEqualTo(expected);
        }
    }

    private static Path folder(int version) {
        return Path.of("src", "test", "resources", "fixtures", "v" + version);
    }

    /** Writes this version's fixtures: a store with every kind of step, a snapshot and a checkpoint. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectory(folder(Encoder.FORMAT_VERSION));
        TestStore store = TestStore.Kind.SQLITE.create();
        try (TestServer server = store.start("--diorama.history-size=24KB", "--diorama.trash-time=36500d")) {
            FullScene.build(server, SCENE);
            server.put(
                            SCENE + "/controls/speed",
                            "{'type':'slider','label':'Speed','group':'Belt','max':4,'step':0.5,'value':1}")
                    .ok();
            server.put("/assets/scan", TestLas.of(2, TestLas.ground(300, 10))).ok();
            server.put("/assets/squares", TestTiles.quarters("ADD")).ok();
            server.post(
                            SCENE + "/nodes",
                            "[{'id':'scan','model':{'asset':'scan'},'material':{'colorBy':'height'}},{'id':'squares','model':{'asset':'squares'}}]")
                    .ok();
            for (int x = 0; x < 120; x++) {
                server.post(SCENE + "/transforms", "{'ids':['guest'],'positions':[" + x + ",0,0]}")
                        .ok();
            }
            Eventually.holds(() -> store.sql("select count(summary) from scenes") == 1);
            server.post(SCENE + "/nodes", Abuse.list(0, 16, i -> "{'id':'mover" + i + "'}"))
                    .ok();
            for (int x = 0; x < 2; x++) {
                server.post(
                                SCENE + "/transforms",
                                "{'ids':" + Abuse.list(0, 16, i -> "'mover" + i + "'") + ",'positions':"
                                        + Collections.nCopies(48, x + 0.1) + "}")
                        .ok();
            }
            String token = server.post("/tokens", "{'name':'Robot','access':'write','scenes':['plant']}")
                    .json()
                    .get("token")
                    .asString();
            server.put(
                            SCENE + "/controls/gear",
                            "{'type':'select','options':['low',2,true],'value':2}",
                            "Authorization",
                            "Bearer " + token)
                    .ok();
            server.put(SCENE + "/controls/brief", "{'type':'button'}").ok();
            server.delete(SCENE + "/controls/brief").ok();
            server.put(SCENE + "/meshes/paged", Noise.points(300, 1)).ok();
            server.put(SCENE + "/meshes/brief", "{'positions':[]}").ok();
            server.delete(SCENE + "/meshes/brief").ok();
            server.delete(SCENE + "/nodes/early").ok();
            server.put("/scenes/deleted", "{}").ok();
            server.delete("/scenes/deleted").ok();
            server.put(SCENE + "/meshes/live", "{'mode':'points','positions':[0,0,0,1,0.5,0.1]}")
                    .ok();
            server.put(SCENE + "/meshes/live", "{'mode':'points','positions':[0,0,0,2,0.5,0.1]}")
                    .ok();
            Files.write(
                    folder.resolve("document.json"),
                    server.get(SCENE + "/document?assets=true").ok().bytes());
        }
        store.sql("delete from settings");
        store.sql("vacuum");
        Files.copy(store.folder().resolve("diorama.db"), folder.resolve("diorama.db"));
    }
}
