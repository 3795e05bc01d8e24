package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What each view decides for itself: clipping, detail, facing and lights. */
class PerViewIT extends Scenario {
    private List<String> drawn(String view) {
        return api.get(scene + "/draw-list?target=0,0,0&" + view).each("node");
    }

    private Matrix4d drawnWorld(String view, String id) {
        return matrix(api.get(scene + "/draw-list?target=0,0,0&" + view)
                .json()
                .get("items")
                .valueStream()
                .filter(item -> item.get("node").asString().equals(id))
                .findFirst()
                .orElseThrow()
                .get("world"));
    }

    private static String boxes(String... ids) {
        return "'children':" + array(ids.length, i -> "{'id':'" + ids[i] + "'," + BOX + "}");
    }

    @Test
    void clipPlanesCullByEachItemsOwnKindOfVolume() {
        String rod = "'mesh':{'shape':'box','size':[10,0.1,0.1]},'eulerDeg':[0,0,45]";
        create(array(
                3,
                i -> "{'id':'%s','boundingVolume':'%s',%s}"
                        .formatted(
                                "bso".charAt(i), List.of("box", "sphere", "obb").get(i), rod)));
        assertThat(drawn("eye=0,0,30&clip=1,-1,0,2")).containsExactlyInAnyOrder("b", "s");
        assertThat(drawn("eye=0,0,30&clip=1,0,0,-9&clip=0,0,2,2")).containsExactly("s");
        api.get(scene + "/draw-list?clip=0,0,0,1").refused(422, null, "zero");
        api.get(scene + "/draw-list?clip=1").refused(422, null, "4 numbers");
        api.get(scene + "/draw-list?" + "clip=1,0,0,0&".repeat(9)).refused(422, null, "8 planes");
    }

    @Test
    void eachViewChoosesItsOwnLevel() {
        create("{'id':'tree','lod':{'distances':[10,50]}," + boxes("fine", "coarse") + "}");
        assertThat(drawn("eye=0,0,9.9")).containsExactly("fine");
        assertThat(drawn("eye=0,0,10")).containsExactly("coarse");
        assertThat(drawn("eye=0,0,50")).isEmpty();
        create("{'id':'dot','parent':'tree','cull':'never'," + BOX + "}");
        assertThat(drawn("eye=0,0,50")).containsExactly("dot");
        assertThat(drawn("eye=0,0,0.7")).containsExactly("fine");
        patch("tree", "{'lod':{'distances':[5,5]}}").refused(422, "/lod/distances/1", "more than");
    }

    @Test
    void aSwitchShowsOneChild() {
        create("{'id':'signal','switch':{'active':'red'}," + boxes("red", "green") + "}");
        assertThat(drawn("eye=0,0,9")).containsExactly("red");
        patch("signal", "{'switch':{'active':'green'}}").ok();
        assertThat(drawn("eye=0,0,9")).containsExactly("green");
        patch("signal", "{'switch':{'active':'blue'}}").refused(422, "/switch/active", "'blue'");
        patch("signal", "{'switch':{'active':null}}").ok();
        assertThat(drawn("eye=0,0,9")).isEmpty();
        patch("signal", "{'switch':null}").ok();
        assertThat(drawn("eye=0,0,9")).hasSize(2);
    }

    @Test
    void billboardsFaceEachEyeAndAreNotChangedByIt() {
        create("""
            [{'id':'sign','billboard':true,'eulerDeg':[10,20,30],'scale':2,'children':[{'id':'face','position':[0,0,1],'mesh':{'shape':'box'}}]},
             {'id':'tree','billboard':{'mode':'up'},'mesh':{'shape':'box'}},
             {'id':'card','billboard':'eye','mesh':{'shape':'plane'}}]""");
        JsonNode before = node("face");
        assertThat(drawnWorld("eye=8,6,0", "face")
                        .getTranslation(new Vector3d())
                        .distance(1.6, 1.2, 0))
                .isLessThan(1e-9);
        assertThat(drawnWorld("eye=8,6,0", "tree").getColumn(2, new Vector3d()).distance(1, 0, 0))
                .isLessThan(1e-9);
        assertThat(drawnWorld("eye=0,6,8", "card").getColumn(1, new Vector3d()).distance(0, 0.6, 0.8))
                .isLessThan(1e-9);
        assertThat(drawnWorld("eye=0,9,0", "tree").determinant()).isCloseTo(1, within(1e-9));
        assertThat(node("face")).isEqualTo(before);
    }

    @Test
    void amongTooManyLightsThoseThatReachTheViewAreChosen() {
        create("{" + BOX + "}");
        create(array(
                1020,
                i -> "{'id':'bright" + i
                        + "','position':[100,0,0],'light':{'type':'point','intensity':1e9,'range':5}}"));
        create(array(9, i -> "{'id':'near" + i + "','position':[0," + (i + 1) + ",0],'light':{'type':'point'}}"));
        assertThat(api.get(scene + "/draw-list")
                        .json()
                        .get("lights")
                        .valueStream()
                        .map(light -> light.get("node").asString()))
                .containsExactlyElementsOf(
                        IntStream.range(0, 9).mapToObj(i -> "near" + i).toList());
    }

    @Test
    void particlesFlyFromTheTimeOfTheirWrite() {
        api.put(scene, "{'clock':{'time':100,'speed':0}}").ok();
        create(
                "{'id':'sparks','particles':{'positions':[0,0,0,1,0,0],'sizes':[2,1],'velocities':[0,10,0,0,20,0],'lifetime':5}}");
        assertBounds(api.get(path("sparks") + "?time=107").json().at("/world/bounds"), -1, 19, -1, 1.5, 40.5, 1);
        assertThat(drawn("eye=0,0,9&time=100")).containsExactly("sparks");
        assertThat(drawn("eye=0,0,9&time=104")).isEmpty();
        patch("sparks", "{'particles':{'positions':[0,0,0]}}").refused(422, "/particles/sizes", "1 particles");
        patch("sparks", "{'particles':{'positions':[0,0,0],'sizes':4,'velocities':null}}")
                .ok();
        assertBounds(node("sparks").at("/world/bounds"), -2, -2, -2, 2, 2, 2);
    }
}
