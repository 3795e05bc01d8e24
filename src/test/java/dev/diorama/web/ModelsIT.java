package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.model.Mutations;
import dev.diorama.model.TestFiles;
import dev.diorama.model.TestModels;
import dev.diorama.model.Validator;
import dev.diorama.store.TestStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ModelsIT extends Scenario {
    private static final Map<String, byte[]> FILES = TestFiles.all();

    @TestFactory
    Stream<DynamicTest> everyFormatIsAnAssetAndHasAThumbnail() {
        return DynamicTest.stream(FILES.entrySet().stream(), Map.Entry::getKey, file -> {
            assertThat(api.put(asset("m"), file.getValue())
                            .json()
                            .get("triangles")
                            .asInt())
                    .isEqualTo(2);
            assertThat(api.get(asset("m") + "/thumbnail.png?width=16&height=16&background=transparent")
                                    .image()
                                    .getRGB(8, 8)
                            >>> 24)
                    .isEqualTo(255);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "stl, y, , 2, 0, 0",
        "stl, z, , 2, 0, 0",
        "obj, z, y, 0, 0, 2",
        "ply, y, z, 0, -2, 0",
        "ply, z, z, 2, 0, 0",
        "gltf, z, , 0, 0, 2",
        "gltf, z, z, 2, 0, 0",
        "dae, y, , 0, -2, 0",
        "dae, z, , 2, 0, 0",
        "3mf, y, , 0, -2, 0",
        "fbx, z, , 0, 0, 2"
    })
    void aModelIsTurnedAsItsFormatOrItsPlacementSays(
            String format, String sceneUp, String up, double maxY, double minZ, double maxZ) {
        api.put(scene, "{'up':'" + sceneUp + "'}").ok();
        place(FILES.get(format), up == null ? "" : ",'up':'" + up + "'");
        Answer node = api.get(path("m"));
        assertThat(node.numbers("/world/bounds/min")).containsExactly(new double[] {0, 0, minZ}, within(1e-6));
        assertThat(node.numbers("/world/bounds/max")).containsExactly(new double[] {2, maxY, maxZ}, within(1e-6));
    }

    @Test
    void upCanBePatchedAndTakenBack() {
        place(FILES.get("stl"), "");
        patch("m", "{'model':{'up':'z'}}").ok();
        assertThat(node("m").at("/model/up").asString()).isEqualTo("z");
        assertBounds(node("m").at("/world/bounds"), 0, 0, -2, 2, 0, 0);
        changingNothing(() -> patch("m", "{'model':{'up':'x'}}")).refused(422, "/model/up");
        patch("m", "{'model':{'up':null}}").ok();
        assertBounds(node("m").at("/world/bounds"), 0, 0, 0, 2, 2, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            null                                    | 0.5  | 0
            'Walk'                                  | 0.5  | 20
            0                                       | 2.25 | 10
            {'index':0,'repeat':'clamp'}            | 2.25 | 40
            {'name':'Walk','repeat':'cycle'}        | 3.25 | 30
            {'name':'Walk','speed':-1,'phase':0.75} | 0.5  | 10
            """)
    void anAnimationPlaysInSceneTime(String animation, double time, double x) {
        place(walker(), ",'animation':" + animation);
        assertNumbers(api.get(path("m:1") + "?time=" + time).json().at("/world/position"), x, 0, 0);
    }

    @Test
    void aClipGivesTheClockItsSpan() {
        place(walker(), ",'animation':{'name':'Walk','speed':0.5,'phase':-1}");
        JsonNode clock = api.get(scene).json().get("clock");
        assertThat(clock.get("start").asDouble()).isEqualTo(2);
        assertThat(clock.get("end").asDouble()).isEqualTo(6);
    }

    @Test
    void picksAndBoundsFollowTheSkinAndTheMorph() {
        place(walker(), ",'animation':{'index':0,'repeat':'clamp'}");
        assertBounds(api.get(scene + "?time=2").json().get("bounds"), 39.5, -1, 0, 41, 0.5, 0);
        String ray = "{'origin':[40,-0.9,5],'direction':[0,0,-1]}";
        assertThat(api.post(scene + "/raycast?time=2", ray)
                        .json()
                        .at("/hits/0/node")
                        .asString())
                .isEqualTo("m:0");
        assertThat(api.post(scene + "/raycast?time=1", ray).json().get("hits")).isEmpty();
    }

    @Test
    void changingTheAnimationKeepsEditsAndAnUnknownOneIsRefused() {
        api.put(scene, "{'clock':{'speed':0}}").ok();
        place(walker(), "");
        patch("m:2", "{'name':'mine'}").ok();
        patch("m", "{'model':{'animation':'Walk'}}").ok();
        patch("m", "{'model':{'animation':{'speed':2}}}").ok();
        assertNumbers(api.get(path("m:1") + "?time=0.25").json().at("/world/position"), 20, 0, 0);
        assertThat(node("m:2").get("name").asString()).isEqualTo("mine");
        changingNothing(() -> patch("m", "{'model':{'animation':'Run'}}"))
                .refused(422, "/model/animation", "'Run'", "0 'Walk'");
        changingNothing(() -> patch("m", "{'model':{'animation':{'index':1}}}")).refused(422, "/model/animation");
    }

    @Test
    void placementsOfEveryFormatOutliveARestart() {
        String[] store = TestStore.usual().create().settings().toArray(String[]::new);
        String everything = scene + "/export.glb?time=0.5";
        byte[] before;
        try (TestServer server = TestServer.start(store)) {
            server.put(scene, "{'up':'z'}").ok();
            Map<String, byte[]> files = new TreeMap<>(FILES);
            files.put("walker", walker());
            files.forEach((name, file) -> {
                String id = name.replace(' ', '-');
                server.put("/assets/" + id, file).ok();
                String more =
                        Set.of("walker", "dae").contains(id) ? ",'animation':{'index':0,'speed':0.5}" : ",'up':'y'";
                server.put(path(id), "{'model':{'asset':'" + id + "'" + more + "}}")
                        .ok();
            });
            before = server.get(everything).ok().bytes();
        }
        Validator.assertValid(before);
        try (TestServer server = TestServer.start(store)) {
            assertThat(server.get(everything).ok().bytes()).isEqualTo(before);
        }
    }

    /** {@code -Dseeds=100} makes it a long run. */
    @Test
    void aDamagedFileIsRefusedOrElseCanBePlacedDrawnAndExported() {
        Mutations mutations = new Mutations(7);
        List<byte[]> files = new ArrayList<>(FILES.values());
        files.addAll(Collections.nCopies(4, walker()));
        files.addAll(Collections.nCopies(4, TestModels.layered().bytes()));
        Set<Integer> statuses = new HashSet<>();
        for (int round = 0; round < 2 * files.size() * Integer.getInteger("seeds", 1); round++) {
            Answer upload = api.put(asset("m"), mutations.of(files.get(round % files.size())));
            assertThat(upload.status()).as("round %d: %s", round, upload.text()).isIn(200, 201, 413, 422);
            statuses.add(upload.status());
            if (upload.status() < 300 && upload.json().has("animations")) {
                String animation = upload.json().get("animations").isEmpty() ? "null" : "0";
                api.put(
                                path("m"),
                                "{'model':{'asset':'" + assetId("m") + "','hash':null,'animation':" + animation + "}}")
                        .ok();
                assertThat(api.get(asset("m") + "/thumbnail.png?width=8&height=8")
                                .status())
                        .as("round %d", round)
                        .isIn(200, 422);
                assertThat(Validator.errors(
                                api.get(scene + "/export.glb?time=1.5").ok().bytes()))
                        .as("round %d", round)
                        .isEqualTo("[]");
            }
        }
        assertThat(statuses).contains(200, 422);
    }

    private static byte[] walker() {
        return TestModels.skinned().set("/animations/0/name", "'Walk'").bytes();
    }

    private void place(byte[] file, String moreFields) {
        api.put(asset("m"), file).ok();
        create("{'id':'m','model':{'asset':'" + assetId("m") + "'" + moreFields + "}}");
    }
}
