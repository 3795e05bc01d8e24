package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ScenesIT extends Scenario {
    @Test
    void theStatusNamesTheRenderer() {
        JsonNode status = api.get("/status").json();
        assertThat(status.at("/version").asString()).matches("\\d+\\.\\d+\\.\\d+.*");
        assertThat(status.at("/renderer/available").asBoolean()).isTrue();
        assertThat(status.at("/renderer/name").asString()).isNotBlank();
    }

    @Test
    void aNewSceneHasTheDefaults() {
        long revision = api.put(scene, "").expect(201).revision();

        Answer read = api.get(scene);
        assertThat(read.header("ETag")).isEqualTo("\"" + revision + "\"");
        assertJson(
                ((ObjectNode) read.json()).retain("nodeCount", "bounds", "up", "toneMapping", "exposure"),
                "{'nodeCount':0,'bounds':null,'up':'y','toneMapping':'neutral','exposure':1}");
        assertThat(read.json().at("/clock/speed").asDouble()).isEqualTo(1);
        assertThat(api.get("/scenes?limit=10000").each("id"))
                .contains(read.json().at("/id").asString());
    }

    @Test
    void settingsChangeOneAtATimeAndKeepTheNodes() {
        create("{'id':'crate'," + BOX + "}");
        api.put(scene, "{'background':'#102030','exposure':2}").expect(200);
        api.put(scene, "{'toneMapping':'none','exposure':null}").expect(200);

        JsonNode read = api.get(scene).json();
        assertJson(
                ((ObjectNode) read.deepCopy()).retain("nodeCount", "background", "toneMapping", "exposure"),
                "{'nodeCount':1,'background':'#102030','toneMapping':'none','exposure':1}");
        assertBounds(read.at("/bounds"), -0.5, -0.5, -0.5, 0.5, 0.5, 0.5);
        api.put(scene, read.toString()).expect(200);
    }

    @Test
    void upIsFixedOnceThereAreNodes() {
        api.put(scene, "{'up':'z'}").ok();
        create("{'id':'mast','mesh':{'shape':'cylinder','height':4}}");

        assertBounds(node("mast").at("/world/bounds"), -0.5, -0.5, -2, 0.5, 0.5, 2);
        changingNothing(() -> api.put(scene, "{'up':'y','exposure':3}")).refused(409, "/up", "nodes");
        api.put(scene, "{'up':'z'}").ok();
    }

    @Test
    void theClockRunsWithoutRevisionsAndCanBeStopped() {
        long revision = api.put(scene, "{'clock':{'time':100,'speed':2}}").revision();
        double first = api.get(scene).json().at("/clock/time").asDouble();
        JsonNode later = api.get(scene).json();
        assertThat(first).isGreaterThan(100).isLessThan(later.at("/clock/time").asDouble());
        assertThat(later.at("/revision").asLong()).isEqualTo(revision);

        api.put(scene, "{'clock':{'time':7,'speed':0}}").ok();
        assertJson(api.get(scene + "?time=3").json().at("/clock"), "{'time':3,'speed':0}");
        assertJson(api.get(scene).json().at("/clock"), "{'time':7,'speed':0}");
    }

    @Test
    void revisionsAreNotReusedAfterADeletion() {
        create("{'id':'a'}");
        long last = create("{'id':'b'}");
        long deleted = api.delete(scene).revision();

        api.get(scene).refused(404, null, "no scene");
        api.delete(scene).refused(404, null, "no scene");
        assertThat(deleted).isGreaterThan(last);
        assertThat(create("{'id':'c'}")).isGreaterThan(deleted);
        assertThat(ids("")).containsExactly("c");
        api.get(scene + "?revision=" + last).refused(410, null);
    }

    @Test
    void aReadMayNameTheNewestRevisionButNoLaterOne() {
        long revision = create("{'id':'a'}");
        assertThat(api.get(scene + "?revision=" + revision).revision()).isEqualTo(revision);
        api.get(scene + "?revision=" + (revision + 1000)).refused(404, null, "revision");
    }

    @Test
    void scenesComeInPagesInTheOrderOfTheirIds() {
        List.of("c", "a", "b")
                .forEach(suffix -> api.put(scene + "-" + suffix, "").ok());
        List<String> seen = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            Answer page = api.get("/scenes?limit=2" + cursor);
            seen.addAll(page.each("id"));
            JsonNode next = page.json().get("next");
            cursor = next.isNull() ? null : "&cursor=" + next.asString();
        }
        assertThat(seen).isSorted().doesNotHaveDuplicates().contains(assetId("a"), assetId("b"), assetId("c"));
    }

    @Test
    void ifMatchGuardsTheScene() {
        String first = "\"" + create("{'id':'a'}") + "\"";
        String second =
                api.post(scene + "/nodes", "{'id':'b'}", "If-Match", first).ok().header("ETag");

        changingNothing(() -> api.post(scene + "/nodes", "{'id':'c'}", "If-Match", first))
                .refused(412, null, "scene");
        changingNothing(() -> api.put(scene, "{'exposure':2}", "If-Match", first))
                .refused(412, null);
        changingNothing(() -> api.post(scene + "/batch", "{'ops':[]}", "If-Match", first))
                .refused(412, null);
        changingNothing(() -> api.post(scene + "/transforms", "{'ids':[]}", "If-Match", first))
                .refused(412, null);
        changingNothing(() -> api.delete(scene, "If-Match", first)).refused(412, null);
        changingNothing(() -> api.delete(scene, "If-Match", "latest")).refused(400, null, "If-Match");
        api.delete(scene, "If-Match", second).ok();
        changingNothing(() -> api.put(scene, "", "If-Match", "*")).refused(412, null, "does not exist");
    }

    @Test
    void onANodeRouteIfMatchGuardsOnlyThatNode() {
        String seen = "\"" + create("[{'id':'a'},{'id':'b','parent':'a'},{'id':'c'}]") + "\"";
        patch("a", "{'position':[1,0,0]}").ok();
        api.post(scene + "/transforms", "{'ids':['c'],'positions':[1,2,3]}").ok();

        api.patch(path("b"), "{'name':'mine'}", "If-Match", seen).ok();
        changingNothing(() -> api.patch(path("b"), "{'name':'yours'}", "If-Match", seen))
                .refused(412, null, "'b'");
        changingNothing(() -> api.put(path("a"), "{}", "If-Match", seen)).refused(412, null, "'a'");
        changingNothing(() -> api.delete(path("c"), "If-Match", seen)).refused(412, null, "'c'");
        changingNothing(() -> api.put(path("new"), "{}", "If-Match", seen)).refused(412, null, "'new'");
    }
}
