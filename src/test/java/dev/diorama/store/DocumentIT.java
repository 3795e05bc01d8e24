package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.material.TestHdr;
import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class DocumentIT {
    private static final String SCENE = "/scenes/plant";

    @Test
    void aBackupMovesASceneToAnotherKindOfStoreWithItsPins() {
        try (TestServer from = TestStore.Kind.SQLITE.create().start();
                TestServer to = TestStore.Kind.POSTGRESQL.create().start("--diorama.limits.json-size=1KB")) {
            FullScene.build(from, SCENE);
            from.put("/assets/paint", TestImages.png(1, 0x112233FF)).ok();
            from.put("/assets/kit", TestGlb.triangle().bytes()).ok();
            JsonNode state = FullScene.state(from, SCENE);
            byte[] bare = from.get(SCENE + "/document?assets=false").ok().bytes();
            byte[] whole = from.get(SCENE + "/document?assets=true").ok().bytes();

            to.put(SCENE + "/document", bare).refused(422, "/settings/environment", "'sky'");
            to.put("/assets/sky", TestHdr.redOverGreen()).ok();
            to.put(SCENE + "/document", bare).refused(422, "/nodes/3/material/texture", "'paint'");
            to.get(SCENE).expect(404);
            to.delete("/assets/sky").ok();

            to.put(SCENE + "/document", whole).expect(201);
            assertThat(FullScene.state(to, SCENE)).isEqualTo(state);
            assertThat(to.get("/assets").each("id")).containsExactly("kit", "paint", "sky");

            from.put("/scenes/copy/document", bare).expect(201);
            assertThat(FullScene.state(from, "/scenes/copy")).isEqualTo(state);
        }
    }

    @OnEachStore
    void aRestoreReplacesAllOfASceneWhateverTheOrderOfItsFields(TestStore.Kind kind) {
        TestServer server = Servers.on(kind);
        String source = Client.newScene();
        String scene = Client.newScene();
        FullScene.build(server, source);
        JsonNode document = server.get(source + "/document").json();
        List<String> fields = new ArrayList<>(document.propertyNames());
        Collections.reverse(fields);
        ObjectNode reversed = JsonMapper.shared().createObjectNode();
        fields.forEach(field -> reversed.set(field, document.get(field)));
        server.put(scene + "/meshes/old", "{'positions':[]}").ok();
        long before = server.post(scene + "/nodes", "[{'id':'hall','mesh':{'id':'old'}},{'id':'gone'}]")
                .revision();

        long restored = server.put(scene + "/document", JsonMapper.shared().writeValueAsBytes(reversed))
                .expect(200)
                .revision();

        assertThat(FullScene.state(server, scene)).isEqualTo(FullScene.state(server, source));
        server.post(scene + "/revert", "{'revision':" + before + "}").ok();
        assertThat(server.get(scene + "/nodes").each("id")).containsExactly("hall", "gone");
        assertThat(FullScene.state(server, scene, "&revision=" + restored)).isEqualTo(FullScene.state(server, source));
    }

    @Test
    void aModelsNodesComeBackWithWhatNoRouteWouldTake() {
        TestServer server = Servers.on(TestStore.Kind.SQLITE);
        String scene = Client.newScene();
        TestGlb glb = TestGlb.triangle()
                .set("/cameras", "[{type: 'perspective', perspective: {yfov: 1e-9, znear: 1}}]")
                .set("/nodes/0/camera", "0")
                .set("/nodes/0/name", "'cut \\uD83D'");
        server.put("/assets/odd", glb.bytes()).ok();
        server.post(scene + "/nodes", "{'id':'odd','model':{'asset':'odd'}}").ok();
        server.patch(scene + "/nodes/odd:0", "{'camera':{'frustum':{'depth':2}}}")
                .ok();
        JsonNode state = FullScene.state(server, scene);

        server.put(scene + "/document", server.get(scene + "/document").bytes()).ok();

        assertThat(FullScene.state(server, scene)).isEqualTo(state);
    }

    @OnEachStore
    void aRestoreNamesTheNewestOfEachAssetInItsOwnTransaction(TestStore.Kind kind) {
        TestServer server = Servers.on(kind);
        String scene = Client.newScene();
        List<byte[]> versions = Stream.of(TestImages.png(1, 0x010101FF), TestImages.png(1, 0x020202FF))
                .sorted(Comparator.comparing(ContentHash::of))
                .toList();
        for (byte[] version : versions) {
            server.put("/assets/twice", version).ok();
            server.post(scene + "/nodes", "{'material':{'texture':'twice'}}").ok();
        }
        byte[] backup = server.get(scene + "/document?assets=true").bytes();
        server.delete(scene).ok();
        server.delete("/assets/twice").ok();

        Servers.store(kind).sql("alter table assets rename to elsewhere");
        Answer refused = server.put(scene + "/document", backup);
        Servers.store(kind).sql("alter table elsewhere rename to assets");
        refused.expect(503);
        server.get(scene).expect(404);

        server.put(scene + "/document", backup).expect(201);
        assertThat(server.get("/assets/twice").json().get("hash").asString())
                .isEqualTo(ContentHash.of(versions.get(1)));
    }

    @Test
    void aBadDocumentIsRefusedWithItsPlaceAndChangesNothing() {
        TestServer server = Servers.on(TestStore.Kind.SQLITE);
        String scene = Client.newScene();
        String route = scene + "/document";
        long revision = server.put(route, "{'version':1,'nodes':[{'id':'b','parent':'a'},{'id':'a'}]}")
                .revision();

        server.put(route, "{'novelty':1,'version':2,'nodes':[]}").refused(422, "/version", "newer Diorama");
        server.put(route, "{'nodes':[]}").refused(422, "", "'version'");
        server.put(route, "{'version':1}").refused(422, "", "'nodes'");
        server.put(route, "{'version':1,'nodes':[{'id':'x'},{'id':'x'}]}").refused(409, "/nodes/1/id", "taken");
        server.put(route, "{'version':1,'nodes':[{'id':'x','parent':'y'}]}").refused(422, "/nodes/0/parent", "'y'");
        server.put(route, "{'version':1,'nodes':[],'meshes':[{'id':'m','positions':[0,0,0],'indices':[0,0,7]}]}")
                .refused(422, "/meshes/0/indices/2", "out of range");
        server.put(route, "{'version':1,'nodes':[],'assets':[{'id':'f','data':'AAAA'}]}")
                .refused(422, "/assets/0/data", "GLB");
        server.put(route, "{'version':1,'nodes':[{'id':'x'}").expect(400);

        assertThat(server.get(scene).revision()).isEqualTo(revision);
        assertThat(server.get(scene + "/nodes").each("id")).containsExactly("a", "b");
    }
}
