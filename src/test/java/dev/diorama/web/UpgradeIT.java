package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.model.TestGlb;
import dev.diorama.model.TestModels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A model stays itself from one version to the next. */
class UpgradeIT {
    private final TestServer api = TestServer.shared();
    private final String scene = Client.newScene();
    private final String asset = scene.substring("/scenes/".length());

    @Test
    void aChildStaysOnItsPartWhenAnotherComesBeforeIt() {
        place(obj("pump", "valve"), "");
        api.post(scene + "/nodes", "{'id':'gauge','parent':'m:1'}").ok();

        assertThat(upgrade(obj("door", "pump", "valve")))
                .isEqualTo(Answer.parse("{'kept':2,'added':['m:2'],'removed':[],'orphaned':[]}"));
        assertThat(names()).isEqualTo(Map.of("m:0", "pump", "m:1", "valve", "m:2", "door"));
        assertThat(node("gauge").get("parent").asString()).isEqualTo("m:1");
    }

    @Test
    void anIdIsNeverUsedAgainEvenAfterABackup() {
        place(obj("pump", "valve"), "");
        upgrade(obj("door", "pump", "valve"));
        upgrade(obj("valve"));
        api.put(scene + "/document", api.get(scene + "/document").bytes()).ok();
        api.post(scene + "/nodes", "{'id':'m:3'}").ok();

        assertThat(names()).isEqualTo(Map.of("m:1", "valve"));
        assertThat(upgrade(obj("door", "valve")).get("added")).isEqualTo(Answer.parse("['m:4']"));
    }

    @Test
    void aPlacementThatIsReadDeletedAndWrittenAgainHasItsIds() {
        place(obj("pump", "valve"), "");
        upgrade(obj("door", "valve"));
        Answer read = api.get(scene + "/nodes/m");
        api.delete(scene + "/nodes/m").ok();
        api.put(scene + "/nodes/m", read.bytes()).ok();

        assertThat(names()).isEqualTo(Map.of("m:1", "valve", "m:2", "door"));
    }

    @Test
    void aChangeOfTheUpAxisKeepsTheEdits() {
        place(glb("{mesh:0,translation:[0,0,1]}"), "");
        api.patch(scene + "/nodes/m:0", "{'tags':['mine']}").ok();

        assertThat(api.patch(scene + "/nodes/m", "{'model':{'up':'z'}}").json().has("upgrade"))
                .isFalse();
        assertThat(api.get(scene + "/nodes?tag=mine").numbers("/items/0/position"))
                .containsExactly(0, 1, 0);
    }

    @Test
    void theFileUpdatesWhatItGaveAndKeepsWhatTheCallerWrote() {
        place(glb("{name:'desk',mesh:0,translation:[1,0,0],extras:{floor:1,size:{w:1,h:1},old:1,gone:1}}"), "");
        api.patch(
                        scene + "/nodes/m:0",
                        "{'scale':2,'tags':['mine'],'visible':false,'material':{'color':'#ff0000'},'data':{'owner':'me','size':{'h':5},'gone':null}}")
                .ok();
        upgrade(
                glb(
                        "{name:'new'}",
                        "{name:'desk',mesh:0,translation:[7,0,0],scale:[3,3,3],extras:{floor:2,size:{w:2,h:2},gone:2,more:1}}"));

        assertThat(api.get(scene + "/nodes?id=m:0&fields=position,scale,tags,visible,material,data")
                        .json()
                        .at("/items/0"))
                .isEqualTo(Answer.parse("""
            {'position':[7,0,0],'scale':[2,2,2],'tags':['mine'],'visible':false,'material':{'color':'#ff0000'},
             'data':{'floor':2,'size':{'w':2,'h':5},'owner':'me','more':1}}"""));
    }

    @Test
    void orphansKeepTheirWorldPose() {
        place(glb("{name:'a',mesh:0,translation:[1,2,3],rotation:[0,0.6,0,0.8]}", "{name:'b',mesh:0}"), "");
        api.patch(scene + "/nodes/m", "{'position':[10,0,0]}").ok();
        api.patch(scene + "/nodes/m:0", "{'model':{'asset':'" + asset + "'}}").ok();
        api.post(scene + "/nodes", "[{'id':'near','parent':'m:0','position':[1,0,0]},{'id':'deep','parent':'m:0:0'}]")
                .ok();
        double[] near = Answer.numbers(node("near").at("/world/matrix"));
        double[] deep = Answer.numbers(node("deep").at("/world/matrix"));

        JsonNode upgrade = upgrade(glb("{name:'b',mesh:0}"));

        assertThat(upgrade.get("orphaned").valueStream().map(JsonNode::asString))
                .containsExactlyInAnyOrder("near", "deep");
        assertThat(node("m").get("children")).hasSize(3);
        assertThat(Answer.numbers(node("near").at("/world/matrix"))).containsExactly(near, Offset.offset(1e-12));
        assertThat(Answer.numbers(node("deep").at("/world/matrix"))).containsExactly(deep, Offset.offset(1e-12));
    }

    @Test
    void aKeyOutranksNames() {
        place(
                glb(
                        "{name:'chair',extras:{ifc:{guid:'A'}}}",
                        "{name:'chair',extras:{ifc:{guid:'B'}}}",
                        "{name:'lamp',extras:{ifc:{guid:'C'}}}"),
                ",'key':'ifc.guid'");

        assertThat(upgrade(glb("{name:'lamp',extras:{ifc:{guid:'D'}}}", "{name:'seat',extras:{ifc:{guid:'B'}}}")))
                .isEqualTo(Answer.parse("{'kept':1,'added':['m:3'],'removed':['m:0','m:2'],'orphaned':[]}"));
        assertThat(names()).isEqualTo(Map.of("m:1", "seat", "m:3", "lamp"));
        api.patch(scene + "/nodes/m", "{'model':{'key':'ifc.id'}}").refused(422, "/model/key", "No node", "ifc.id");
    }

    @Test
    void namesakesAreToldApartByTheirParentsAndPlaces() {
        String chair = "{name:'chair',mesh:0,translation:[%d,0,0]}";
        place(
                tree(
                        "{name:'v1',children:[1,2]}",
                        "{name:'hall',children:[3,4,5]}",
                        "{children:[6]}",
                        chair.formatted(1),
                        chair.formatted(2),
                        chair.formatted(3),
                        chair.formatted(1)),
                "");

        JsonNode upgrade = upgrade(tree(
                "{name:'v2',children:[1,2]}",
                "{children:[3]}",
                "{name:'hall',children:[4,5]}",
                chair.formatted(9),
                chair.formatted(2),
                chair.formatted(3)));

        assertThat(upgrade).isEqualTo(Answer.parse("{'kept':5,'added':['m:7'],'removed':['m:0','m:3'],'orphaned':[]}"));
        assertThat(Stream.of("m:4", "m:5", "m:6")
                        .map(id -> node(id).at("/position/0").intValue()))
                .containsExactly(2, 3, 9);
    }

    @Test
    void aSkinFollowsItsJointsAndEveryRevisionLoadsAgain() {
        TestGlb moved = TestModels.skinned()
                .remove("/animations")
                .set("/nodes", "[{name:'top'},{name:'foot',children:[0],translation:[5,0,0]},{mesh:0,skin:0}]")
                .set("/scenes", "[{nodes:[2,1]}]")
                .set("/skins", "[{joints:[1,0]}]");
        place(TestModels.skinned().bytes(), "");
        List<JsonNode> documents = new ArrayList<>(
                List.of(api.get(scene + "/document?assets=false").json()));
        assertThat(upgrade(moved.bytes()).get("kept").intValue()).isEqualTo(3);
        documents.add(api.get(scene + "/document?assets=false").json());
        api.patch(scene + "/nodes/m:2", "{'position':[0,1,0]}").ok();

        assertThat(api.get(scene).numbers("/bounds/max")).containsExactly(5.5, 1.5, 0);
        assertThat(api.get(scene + "/export.glb").ok().header("Diorama-Warnings"))
                .isNull();
        for (JsonNode document : documents) {
            assertThat(api.get(scene + "/document?assets=false&revision=" + document.get("revision"))
                            .json()
                            .get("nodes"))
                    .isEqualTo(document.get("nodes"));
        }
        assertThat(api.get(scene + "?revision=" + documents.get(1).get("revision"))
                        .numbers("/bounds/max"))
                .containsExactly(5.5, 0.5, 0);
    }

    @Test
    void anExportComesBackWithItsTagsAndDataAsTheyWere() {
        String data = "{\"n\":1e3,\"big\":0.12345678901234567890,\"none\":null,\"text\":\"门\"}";
        api.post(scene + "-source/nodes", "{'id':'a','tags':['x','y'],'mesh':{'shape':'box'},'data':" + data + "}")
                .ok();
        place(api.get(scene + "-source/export.glb").bytes(), "");

        assertThat(api.get(scene + "/nodes?tag=x&tag=y&fields=data").text()).contains("{\"data\":" + data + "}");
    }

    @Test
    void extrasThatNoJsonCouldHoldStillGiveABackupThatRestores() {
        String gltf =
                "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"extras\":{\"a\":NaN,\"b\":\"\\ud800\"}},{\"extras\":[1]}]}";
        place(gltf.getBytes(UTF_8), "");
        api.put(scene + "-copy/document", api.get(scene + "/document").bytes()).ok();

        assertThat(node("m:0").at("/data/a").isNull()).isTrue();
        assertThat(api.get(scene + "-copy/nodes?fields=data").json())
                .isEqualTo(api.get(scene + "/nodes?fields=data&revision=1").json());
    }

    private static byte[] obj(String... names) {
        return Stream.of(names)
                .map(name -> "o " + name + "\nf 1 2 3\n")
                .collect(Collectors.joining("", "v 0 0 0\nv 1 0 0\nv 0 1 0\n", ""))
                .getBytes(UTF_8);
    }

    private static byte[] glb(String... roots) {
        return TestGlb.triangle()
                .set("/nodes", Arrays.toString(roots))
                .remove("/scenes")
                .bytes();
    }

    private static byte[] tree(String... nodes) {
        return TestGlb.triangle().set("/nodes", Arrays.toString(nodes)).bytes();
    }

    private void place(byte[] file, String more) {
        api.put("/assets/" + asset, file).ok();
        api.post(scene + "/nodes", "{'id':'m','model':{'asset':'" + asset + "'" + more + "}}")
                .ok();
    }

    private JsonNode upgrade(byte[] file) {
        api.put("/assets/" + asset, file).ok();
        return api.patch(scene + "/nodes/m", "{'model':{'hash':null}}").json().required("upgrade");
    }

    private JsonNode node(String id) {
        return api.get(scene + "/nodes/" + id).json();
    }

    private Map<String, String> names() {
        return api.get(scene + "/nodes?parent=m&fields=id,name")
                .json()
                .get("items")
                .valueStream()
                .collect(Collectors.toMap(
                        node -> node.get("id").asString(),
                        node -> node.get("name").asString()));
    }
}
