package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A capture's outputs, instances and objects. */
class DataSetsIT extends Scenario {
    /** Looks down −Z from z = 10, at 10 pixels a metre. */
    private static final String FRONT = "eye=0,0,10&target=0,0,0&orthoHeight=4&width=40&height=40";

    private Capture capture(String query) {
        return new Capture(api.get(scene + "/capture?" + query));
    }

    @Test
    void outputsChooseTheFilesAndTheTag() {
        create("{'id':'crate'," + BOX + "}");
        assertThat(capture(FRONT + "&outputs=normals").files).containsOnlyKeys("normals.npy", "capture.json");
        assertThat(capture(FRONT + "&outputs=ids,color,ids").files)
                .containsOnlyKeys("color.png", "ids.npy", "capture.json");
        assertThat(capture(FRONT + "&outputs=boxes").files).containsOnlyKeys("capture.json");
        assertThat(capture(FRONT).json.has("objects")).isFalse();
        assertThat(Stream.of("", "&outputs=depth", "&instances=a", "&instances=7")
                        .map(more ->
                                api.get(scene + "/capture?" + FRONT + more).ok().header("ETag")))
                .doesNotHaveDuplicates();
        api.get(scene + "/capture?outputs=color,normal").refused(422, null, "normals");
        api.get(scene + "/capture?outputs=").refused(422, null, "output");
        api.get(scene + "/capture?instances=").refused(422, null, "a tag");
    }

    @Test
    void normalsAreUnitVectorsInOpenCvsAxesOnTheSideThatShows() {
        api.put(scene + "/meshes/back", "{'positions':[-2,-2,0, -2,0,0, 0,-2,1]}")
                .ok();
        api.put(scene + "/meshes/dot", "{'mode':'points','positions':[1.5,-1.5,0]}")
                .ok();
        create(
                "[{'id':'ball','mesh':{'shape':'sphere','radius':1},'position':[0.5,0.5,0],'scale':[-1,1,1],'material':{'unlit':true}},"
                        + "{'id':'back','mesh':{'id':'back'},'material':{'doubleSided':true}},"
                        + "{'id':'dot','mesh':{'id':'dot'},'material':{'pointSize':4}}]");
        Capture capture = capture(FRONT + "&outputs=normals,ids");
        for (int y = 8; y < 22; y++) {
            for (int x = 18; x < 32; x++) {
                Vector3d out = new Vector3d((x - 24.5) / 10, (y - 14.5) / 10, 0);
                assertThat(capture.normal(x, y).distance(out.x, out.y, -Math.sqrt(1 - out.lengthSquared())))
                        .isLessThan(0.03);
            }
        }
        assertThat(capture.normal(3, 36).distance(new Vector3d(-1, 0, -2).normalize()))
                .isLessThan(1e-4);
        assertThat(capture.normal(35, 35).distance(0, 0, -1)).isLessThan(1e-6);
        assertThat(capture.normal(0, 0).length()).isZero();
    }

    @Test
    void anInstanceIsItsSubtreeAndWhatHasNoTagStillHidesIt() {
        create("""
                [{'id':'cart','tags':['thing'],'position':[0,1,0],'scale':2,'children':[
                   {'id':'left','mesh':{'shape':'box','size':0.5},'position':[-0.25,0,0]},
                   {'id':'right','mesh':{'shape':'box','size':0.5},'position':[0.25,0,0]},
                   {'id':'outside','mesh':{'shape':'box'},'position':[9,0,0]},
                   {'id':'hull','mesh':{'shape':'box','size':50},'role':'collision'},
                   {'id':'path','mesh':{'shape':'box','size':50},'role':'helper'},
                   {'id':'unseen','mesh':{'shape':'box','size':50},'visible':false},
                   {'id':'load','tags':['thing'],'mesh':{'shape':'box','size':0.5},'position':[0,-1,0]}]},
                 {'id':'covered','tags':['thing'],'mesh':{'shape':'box','size':0.2},'position':[1,1,1]},
                 {'id':'wall','mesh':{'shape':'box','size':[3,3,0.2]},'position':[1.5,1.5,3]}]""");
        for (String culling : List.of("&occlusion=false", "&occlusion=true")) {
            Capture capture = capture(FRONT + "&instances=thing&outputs=ids,depth,boxes" + culling);

            assertJson(capture.json.get("nodes"), "{'1':'cart','2':'load'}");
            assertThat(capture.node(12, 10)).isEqualTo("cart");
            assertThat(capture.node(25, 10)).isNull();
            assertThat(capture.depth(25, 10)).isCloseTo(6.9f, within(1e-5f));
            assertThat(capture.json.get("objects")).hasSize(2);
            assertJson(capture.object("cart"), """
                    {'number':1,'node':'cart','box':[10,5,10,10],'fullBox':[10,5,20,10],'visibleFraction':0.5,
                     'pose':[2,0,0,0, 0,-2,0,0, 0,0,-2,0, 0,-1,10,1],'bounds':{'min':[-0.5,-0.5,-0.5],'max':[9.5,0.5,0.5]}}""");
            assertNumbers(capture.object("load").get("fullBox"), 15, 25, 10, 10);
        }
        assertThat(capture(FRONT + "&instances=other&outputs=boxes").json.get("objects"))
                .isEmpty();
        assertThat(api.get(scene + "/ids.png?instances=thing&" + FRONT)
                        .image()
                        .getRaster()
                        .getPixel(25, 10, new int[3]))
                .containsOnly(0);
    }

    @Test
    void anInstanceThatIsScaledFlatKeepsItsBounds() {
        create("{'id':'decal','tags':['t'],'scale':[1,1,0],'children':[{" + BOX + ",'position':[1,0,0]}]}");
        assertBounds(
                capture(FRONT + "&instances=t&outputs=boxes").object("decal").get("bounds"), 0.5, -0.5, 0, 1.5, 0.5, 0);
    }

    @Test
    void eachOutlineIsWhatTheObjectCoversWhenItIsAlone() {
        Random random = new Random(11);
        List<String> shapes = List.of("box", "sphere", "torus", "cone");
        create(array(
                14,
                i ->
                        "{'id':'n%d','mesh':{'shape':'%s'},'position':%s,'eulerDeg':%s,'material':{'wireframe':%s,'lineWidth':5}}"
                                .formatted(
                                        i,
                                        shapes.get(i % 4),
                                        Arrays.toString(
                                                random.doubles(3, -1.6, 1.6).toArray()),
                                        Arrays.toString(
                                                random.doubles(3, 0, 360).toArray()),
                                        i == 4)));
        create("{'id':'floor','mesh':{'shape':'plane','size':30},'position':[0,-1,0]}");
        String lens =
                "{'id':'%s','position':[0,0,4],'camera':{'intrinsics':{'fx':110,'fy':110,'cx':60,'cy':45,'width':120,'height':90%s}}}";
        create("[" + lens.formatted("plain", "") + "," + lens.formatted("bent", ",'distortion':[-0.3,0.1,0.01,0,0]")
                + "]");
        List<String> all =
                ids("").stream().filter(id -> id.matches("n.*|floor")).toList();
        for (String view : List.of("camera=plain", "camera=bent", "camera=plain&width=2100&height=40")) {
            Capture together = capture(view + "&outputs=ids,boxes&revision=3");
            assertThat(together.json.get("objects").size()).isGreaterThan(8);
            assertThat(together.json.get("objects"))
                    .anyMatch(object -> object.get("visibleFraction").doubleValue() < 0.6);
            for (JsonNode object : together.json.get("objects")) {
                String id = object.get("node").asString();
                batch(all.stream()
                                .map(each -> "{'op':'patch','id':'%s','node':{'visible':%s}}"
                                        .formatted(each, each.equals(id)))
                                .collect(Collectors.joining(",")))
                        .ok();
                Mask alone = Mask.of(capture(view + "&outputs=ids"), id);
                Mask shown = Mask.of(together, id);
                assertNumbers(object.get("box"), shown.box());
                assertNumbers(object.get("fullBox"), alone.box());
                assertThat(object.get("visibleFraction").doubleValue())
                        .isEqualTo((double) shown.columns.getCount() / alone.columns.getCount());
            }
        }
    }

    private record Mask(IntSummaryStatistics columns, IntSummaryStatistics rows) {
        static Mask of(Capture capture, String node) {
            Mask mask = new Mask(new IntSummaryStatistics(), new IntSummaryStatistics());
            for (int y = 0; y < capture.height; y++) {
                for (int x = 0; x < capture.width; x++) {
                    if (node.equals(capture.node(x, y))) {
                        mask.columns.accept(x);
                        mask.rows.accept(y);
                    }
                }
            }
            return mask;
        }

        double[] box() {
            return new double[] {
                columns.getMin(),
                rows.getMin(),
                columns.getMax() - columns.getMin() + 1,
                rows.getMax() - rows.getMin() + 1
            };
        }
    }
}
