package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RolesIT extends QueryScenario {
    private static final String VIEW = "eye=0,0,20&target=0,0,0&orthoHeight=10&width=100&height=100";

    @Test
    void eachRoleCountsWhereItsRowSays() {
        create("""
            [{'id':'solid','position':[-3,0,0],%1$s}, {'id':'visual','role':'visual','position':[-1,0,0],%1$s},
             {'id':'collision','role':'collision','position':[3,0,0],%1$s}, {'id':'helper','role':'helper','position':[1,0,0],%1$s}]""".formatted(BOX));

        assertThat(drawn("")).containsExactlyInAnyOrder("solid", "visual", "helper");
        assertThat(drawn("&show=collision")).containsExactlyInAnyOrder("solid", "visual", "helper", "collision");
        assertThat(Stream.of(200, 400, 600, 800).flatMap(x -> nodesOf(pick(x, 500, FRONT)).stream()))
                .containsExactly("solid", "visual", "helper");
        assertThat(Stream.of(-3, -1, 1, 3)
                        .flatMap(x -> nodesOf(cast("", ray(x, 0) + ",'includeHidden':true")).stream()))
                .containsExactly("solid", "visual");
        assertJson(
                ask("overlaps", "'box':{'min':[-9,-9,-9],'max':[9,9,9]}").json().get("nodes"), "['collision','solid']");
        assertThat(ask("nearest", "'point':[1,0,0],'count':9").json().findValuesAsString("node"))
                .containsExactly("collision", "solid");
        assertThat(ask("distance", "'a':'solid'").json().get("distance").asDouble())
                .isEqualTo(5);
        assertBounds(api.get(scene).json().get("bounds"), -3.5, -0.5, -0.5, 1.5, 0.5, 0.5);
        assertThat(node("collision").at("/world/bounds").isNull()).isTrue();
    }

    @Test
    void aSensorSeesThroughAHelperAndAPersonDoesNot() {
        create("{'id':'wall'," + BOX + "}");
        List<String> routes = List.of("/depth.png?", "/ids.png?", "/render.png?");
        List<byte[]> before = routes.stream()
                .map(route -> api.get(scene + route + VIEW + "&near=1&far=30&occlusion=true")
                        .bytes())
                .toList();
        create("{'id':'preview','role':'helper','position':[0,0,3],'scale':4," + BOX + "}");

        assertThat(IntStream.range(0, 3)
                        .mapToObj(i -> Arrays.equals(
                                before.get(i),
                                api.get(scene + routes.get(i) + VIEW + "&near=1&far=30&occlusion=true")
                                        .bytes())))
                .containsExactly(true, true, false);
        assertThat(api.get(scene + "/render.png?" + VIEW + "&near=1&far=30&exclude=preview")
                        .bytes())
                .isEqualTo(before.get(2));
    }

    @Test
    void theNearestSettingWinsButNothingBelowAHelperIsInTheWay() {
        create("""
            [{'id':'probe','scale':3,%1$s},
             {'id':'top','role':'visual','children':[{'id':'inherits',%1$s},{'id':'own','role':'solid',%1$s},{'id':'hull','role':'collision',%1$s}]}]""".formatted(BOX));
        assertJson(pairs("'a':'probe'"), "[['probe','hull'],['probe','own']]");

        patch("top", "{'role':'helper'}").ok();
        assertJson(pairs("'a':'probe'"), "[]");
        assertThat(drawn("")).containsExactlyInAnyOrder("probe", "inherits", "own");

        patch("top", "{'role':null}").ok();
        assertJson(pairs("'a':'probe'"), "[['probe','hull'],['probe','inherits'],['probe','own']]");
    }

    @Test
    void gridsAndAxesAreHelpersUnlessTheySayOtherwiseAndTheirChildrenAreNot() {
        create("[{'id':'box'," + BOX
                + "},{'id':'axes','tags':['frame'],'mesh':{'shape':'axes'}},{'id':'grid','mesh':{'shape':'grid'}}]");
        assertJson(pairs("'a':'box'"), "[]");
        assertJson(
                ask("nearest", "'point':[0,0,2],'tags':['frame']").json().get("nodes"),
                "[{'node':'axes','distance':2,'point':[0,0,0]}]");

        create("{'id':'tool','parent':'axes'," + BOX + "}");
        patch("grid", "{'role':'solid'}").ok();
        assertJson(pairs("'a':'box'"), "[['box','grid'],['box','tool']]");
    }

    @Test
    void aZoneThatIsDrawnAsAHelperHoldsOnlyWhatCollides() {
        create("""
            [{'id':'zone','role':'helper','zone':{'shape':'box','size':4},%1$s}, {'id':'in',%1$s}, {'id':'scan','role':'visual',%1$s}]""".formatted(BOX));
        assertJson(ask("overlaps", "'zone':'zone'").json().get("nodes"), "['in']");
    }

    @Test
    void excludedSubtreesDoNotCount() {
        create("""
            [{'id':'self','position':[0,0,5],'children':[{'id':'a,b',%1$s,'light':{'type':'point'},'label':'me'}]},
             {'id':'7',%1$s}, {'id':'far','position':[0,0,-5],%1$s}]""".formatted(BOX));

        assertThat(nodesOf(cast("", ray(0, 0) + ",'exclude':['self']"))).containsExactly("7");
        assertThat(ask("distance", "'a':'self','exclude':['7']")
                        .json()
                        .get("distance")
                        .asDouble())
                .isEqualTo(9);
        assertThat(ask("nearest", "'point':[0,0,9],'exclude':['self','7']")
                        .json()
                        .findValuesAsString("node"))
                .containsExactly("far");
        assertThat(drawn("&exclude=self,7")).containsExactly("far");
        assertThat(drawn("&exclude=a,b&exclude=far")).containsExactly("7");
        assertThat(api.get(scene + "/draw-list?exclude=self&" + VIEW).text()).doesNotContain("a,b");
        assertThat(nodesOf(pick(500, 500, FRONT + "&exclude=self"))).containsExactly("7");
        ask("collisions", "'a':'7','exclude':['slef']").refused(404, null, "'slef'");
        api.get(scene + "/draw-list?exclude=slef").refused(404, null, "'slef'");
    }

    @Test
    void hitsNearerThanMinDistanceDoNotCount() {
        create("{'id':'box'," + BOX + "}");
        assertHit(cast("", ray(0, 0.1) + ",'minDistance':10"), "box", 0, 0.1, -0.5);
        assertThat(ask(
                                "raycast",
                                "'minDistance':11,'rays':[{" + ray(0, 0.1) + "},{" + ray(0, 0.1) + ",'minDistance':1}]")
                        .json()
                        .get("results")
                        .findValuesAsString("node"))
                .containsExactly("box");
    }

    private List<String> drawn(String more) {
        return api.get(scene + "/draw-list?" + VIEW + more).each("node");
    }

    private JsonNode pairs(String fields) {
        return ask("collisions", fields).json().get("pairs");
    }
}
