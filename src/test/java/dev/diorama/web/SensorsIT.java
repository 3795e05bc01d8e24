package dev.diorama.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.render.Picture;
import java.awt.image.Raster;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class SensorsIT extends Scenario {
    private static final String CALIBRATED = """
            {'id':'cam','camera':{'axes':'opencv',
              'intrinsics':{'fx':500,'fy':400,'cx':300,'cy':260,'width':640,'height':480}}}""";

    /** Looks down −Z from z = 10, at 10 pixels a metre. */
    private static final String FRONT = "eye=0,0,10&target=0,0,0&orthoHeight=4&width=40&height=40";

    private Capture capture(String query) {
        return new Capture(api.get(scene + "/capture?" + query));
    }

    private void create(String... nodes) {
        api.post(scene + "/nodes", "[" + String.join(",", nodes) + "]").ok();
    }

    /** A box whose face towards +Z is at {@code z}. */
    private static String slab(String id, double side, double z, String more) {
        return "{'id':'%s','mesh':{'shape':'box','size':[%s,%2$s,0.5]},'position':[0,0,%s]%s}"
                .formatted(id, side, z - 0.25, more);
    }

    @Test
    void colourComesAsAnArrayOfThePngsPixelsAndAZipNeedNotBeCompressed() {
        create(slab("pane", 2, 0, ",'material':{'color':'#3366cc','opacity':0.5}"), slab("box", 1, 1, ""));
        String path = scene + "/capture?background=transparent&" + FRONT;
        Answer usual = api.get(path);
        Answer plain = api.get(path + "&colorFormat=npy&compress=false");

        ArrayFiles asPng = new ArrayFiles(usual);
        ArrayFiles asArray = new ArrayFiles(plain);
        assertThat(asArray.files).containsOnlyKeys("color.npy", "depth.npy", "ids.npy", "capture.json");
        assertThat(asArray.files.get("depth.npy")).isEqualTo(asPng.files.get("depth.npy"));
        Picture png = Picture.of(asPng.files.get("color.png"));
        ByteBuffer rgba = asArray.bytes("color.npy", 40, 40, 4);
        for (int pixel = 0; pixel < 40 * 40; pixel++) {
            assertThat(png.at(pixel % 40, pixel / 40))
                    .isEqualTo(
                            new Picture.Rgba(rgba.get() & 255, rgba.get() & 255, rgba.get() & 255, rgba.get() & 255));
        }
        assertThat(plain.bytes()).hasSizeGreaterThan(3 * 4 * 40 * 40);
        assertThat(plain.header("Content-Length")).isEqualTo(Integer.toString(plain.bytes().length));
        assertThat(plain.header("ETag")).isNotEqualTo(usual.header("ETag"));
        assertThat(api.get(path + "&colorFormat=npy").bytes()).hasSizeLessThan(4 * 40 * 40);
    }

    @Test
    void anEdgeFallsOnThePixelThatOpenCvComputes() {
        api.put(
                        scene + "/meshes/quad",
                        "{'mode':'polygon','positions':[-0.5,-0.5,2, -0.5,0.301,2, 0.201,0.301,2, 0.201,-0.5,2]}")
                .ok();
        create(CALIBRATED, "{'id':'quad','mesh':{'id':'quad'},'material':{'unlit':true,'color':'#ff0000'}}");

        Capture capture = capture("camera=cam&antialias=false");

        assertThat(capture.files).containsOnlyKeys("color.png", "depth.npy", "ids.npy", "capture.json");
        assertThat(capture.files.get("color.png"))
                .isEqualTo(api.get(scene + "/render.png?camera=cam&antialias=false")
                        .bytes());
        assertThat(capture.node(350, 320)).isEqualTo("quad");
        assertThat(capture.node(351, 320)).isNull();
        assertThat(capture.node(350, 321)).isNull();
        assertThat(capture.depth(351, 320)).isZero();
        assertThat(capture.points("quad")).allMatch(point -> Math.abs(point.z - 2) < 1e-6);
        Picture color = Picture.of(capture.files.get("color.png"));
        assertThat(color.at(350, 320).isRed()).isTrue();
        assertThat(color.patch(Picture.Rgba::isRed).area())
                .isEqualTo(capture.points("quad").size());
        assertJson(capture.json.get("intrinsics"), "{'fx':500,'fy':400,'cx':300,'cy':260,'width':640,'height':480}");
        assertRotation(capture.json.at("/pose/rotation"), 0, 0, 0, 1);
        assertThat(capture.json.get("axes").asString()).isEqualTo("opencv");
    }

    @Test
    void unprojectedPointsLieOnTheirSurfacesWithEveryKindOfCamera() {
        String lens = "'intrinsics':{'fx':150,'fy':170,'cx':70.3,'cy':66,'width':160,'height':120}";
        String aim = "'parent':'site','position':[3,1.5,6],'lookAt':{'target':'box'}";
        create(
                "{'id':'site','position':[500000,0,6200000]}",
                "{'id':'floor','parent':'site','mesh':{'shape':'plane','size':120}}",
                "{'id':'box','parent':'site','mesh':{'shape':'box','size':2},'position':[0,1,0]}",
                "{'id':'cv',%s,'camera':{'axes':'opencv',%s}}".formatted(aim, lens),
                "{'id':'gl',%s,'camera':{%s}}".formatted(aim, lens),
                "{'id':'fov',%s,'camera':{'fovYDeg':60}}".formatted(aim),
                "{'id':'ortho',%s,'camera':{'orthoHeight':5,'axes':'opencv'}}".formatted(aim));
        for (String view : List.of(
                "cv", "gl", "cv&width=100&height=90", "fov&width=2100&height=60", "ortho&width=90&height=120")) {
            Capture capture = capture("antialias=false&camera=" + view);
            assertThat(capture.points("floor"))
                    .as(view)
                    .hasSizeGreaterThan(500)
                    .allMatch(point -> Math.abs(point.y) < 1e-4);
            assertThat(capture.points("box")).as(view).hasSizeGreaterThan(200).allMatch(point -> {
                point.sub(500000, 1, 6200000).absolute();
                return Math.abs(point.get(point.maxComponent()) - 1) < 1e-4;
            });
            assertThat(Answer.numbers(capture.json.at("/pose/matrix")))
                    .containsExactly(Answer.numbers(node(view.split("&", -1)[0]).at("/world/matrix")), within(1e-8));
        }
    }

    @Test
    void depthHoldsOnAFloorSeenAtALowAngle() {
        create("{'id':'floor','mesh':{'shape':'plane','size':61.7},'eulerDeg':[0,23,0]}");
        Capture capture = capture("eye=0,1,0&target=0,1,-1&fovYDeg=50&width=320&height=240&antialias=false");
        double focal = capture.json.at("/intrinsics/fy").doubleValue();
        for (int y = 130; y < 240; y++) {
            for (int x = 0; x < 320; x += 7) {
                assertThat((double) capture.depth(x, y)).isCloseTo(focal / (y - 119.5), within(1e-3));
            }
        }
    }

    @Test
    void thePngsHoldWhatTheArraysDo() {
        create(
                slab("far", 4, -60, ""),
                array(
                                300,
                                i -> "{'id':'木%d','mesh':{'shape':'box','size':0.1},'position':[%s,%s,%s]}"
                                        .formatted(
                                                i, i % 20 / 10.0 - 0.95, Math.floorDiv(i, 20) / 10.0 - 0.95, i / 97.0))
                        .replaceAll("^.|.$", ""));
        Capture capture = capture(FRONT);
        Answer idsPng = api.get(scene + "/ids.png?" + FRONT);
        Raster ids = idsPng.image().getRaster();
        Raster depth = api.get(scene + "/depth.png?" + FRONT).image().getRaster();

        assertThat(capture.json.get("nodes")).hasSize(301);
        assertThat(depth.getSampleModel().getSampleSize()).containsExactly(16);
        for (int y = 0; y < 40; y++) {
            for (int x = 0; x < 40; x++) {
                int[] rgb = ids.getPixel(x, y, new int[3]);
                assertThat(rgb[0] + 256 * rgb[1] + 65536 * rgb[2]).isEqualTo(capture.number(x, y));
                long millimetres = capture.node(x, y).equals("far") ? 0 : Math.round(capture.depth(x, y) * 1000.0);
                assertThat((long) depth.getSample(x, y, 0)).isEqualTo(millimetres);
            }
        }
        assertThat(capture.node(11, 29)).isEqualTo("木1");
        assertThat(capture.depth(0, 0)).isCloseTo(70, within(1e-4f));
        String text = new String(idsPng.bytes(), ISO_8859_1);
        int legend = text.indexOf("tEXtnodes\0") + 10;
        assertJson(capture.json.get("nodes"), text.substring(legend, text.indexOf('}', legend) + 1));
    }

    @Test
    void gridsAxesLabelsAndWhatIsHiddenClippedOrAllButClearAreLeftOut() {
        create(
                slab("wall", 4, 0, ""),
                slab("tinted", 1, 1, ",'material':{'opacity':0.3}"),
                slab("faint", 4, 2, ",'material':{'opacity':0.02}"),
                slab("hidden", 4, 3, ",'visible':false"),
                "{'id':'grid','mesh':{'shape':'grid'},'position':[0,0,4],'eulerDeg':[90,0,0],'material':{'lineWidth':3}}",
                "{'id':'label','label':'Not a thing','position':[0,0,6]}",
                "{'id':'axes','mesh':{'shape':'axes','size':2},'position':[0,0,5]}");
        Capture whole = capture(FRONT);
        assertJson(whole.json.get("nodes"), "{'1':'tinted','2':'wall'}");
        assertThat(whole.points("tinted")).hasSize(100);

        Capture clipped = capture(FRONT + "&clip=1,0,0,0.2");
        assertThat(clipped.points("tinted")).hasSize(30).allMatch(point -> point.x > 0.2);
        assertThat(clipped.node(21, 20)).isNull();
    }

    @Test
    void masksCutHolesAndMorphsMoveSurfaces() {
        TestGlb glb = TestGlb.textured();
        int holed = glb.texture(TestImages.png(2, 0xFFFFFF00, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF));
        int nearer = glb.floats("VEC3", 0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2);
        glb.set("/textures/" + holed + "/sampler", "0")
                .set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", Integer.toString(holed))
                .set("/materials/0/alphaMode", "'MASK'")
                .set("/meshes/0/primitives/0/targets", "[{POSITION: " + nearer + "}]")
                .set("/meshes/0/weights", "[0.5]");
        api.put(asset("sign"), glb.bytes()).ok();
        create("{'id':'sign','model':{'asset':'" + assetId("sign") + "'}}");

        Capture capture = capture(FRONT);

        assertThat(capture.node(7, 7)).isNull();
        assertThat(capture.points("sign:1")).hasSize(75).allMatch(point -> Math.abs(point.z - 1) < 1e-5);
    }

    @Test
    void aSkinCarriesItsSurfaceToWhereItsJointIs() {
        TestGlb glb = TestGlb.triangle();
        int joints = glb.accessor("VEC4", 5121, 3, new byte[12]);
        int weights = glb.floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
        glb.set(
                        "/meshes/0/primitives/0/attributes",
                        "{POSITION: 0, JOINTS_0: %d, WEIGHTS_0: %d}".formatted(joints, weights))
                .set("/skins", "[{joints: [1]}]")
                .set("/nodes", "[{mesh: 0, skin: 0}, {name: 'joint'}]")
                .set("/scenes/0/nodes", "[0, 1]");
        api.put(asset("arm"), glb.bytes()).ok();
        create("{'id':'arm','model':{'asset':'" + assetId("arm") + "'}}");
        patch("arm:1", "{'position':[40,0,3]}").ok();

        Capture capture = capture("eye=40,0,10&target=40,0,0&orthoHeight=4&width=40&height=40");

        assertThat(capture.points("arm:0"))
                .hasSizeBetween(45, 55)
                .allMatch(point -> point.x > 40 && Math.abs(point.z - 3) < 1e-5);
    }

    @Test
    void pointsShowOnTheSurfaceThatTheyLieOn() {
        api.put(scene + "/meshes/dot", "{'mode':'points','positions':[1,1,0]}").ok();
        create(slab("wall", 4, 0, ""), "{'id':'dot','mesh':{'id':'dot'},'material':{'pointSize':4}}");
        assertThat(capture(FRONT).points("dot")).hasSize(16).allMatch(point -> Math.abs(point.z) < 1e-5);
    }

    @Test
    void tagsFollowTheRevisionAndThePastCanBeCaptured() {
        create(slab("wall", 4, 0, ""));
        long before = api.get(scene).revision();
        for (String route : List.of("/capture?", "/depth.png?", "/ids.png?")) {
            String tag = api.get(scene + route + FRONT).ok().header("ETag");
            api.get(scene + route + FRONT, "If-None-Match", tag).expect(304);
            api.patch(path("wall"), "{'translateBy':[0,0,1]}").ok();
            api.get(scene + route + FRONT, "If-None-Match", tag).expect(200);
        }
        Capture past = capture(FRONT + "&revision=" + before);
        assertThat(past.json.get("revision").longValue()).isEqualTo(before);
        assertThat(past.depth(5, 5)).isCloseTo(10, within(1e-5f));
        assertThat(capture("eye=0,0,10&target=0,0,20&width=8&height=8").json.get("nodes"))
                .isEmpty();
        api.get(scene + "/capture?camera=wall").refused(422, null, "no camera");
        api.get(scene + "/depth.png?width=9000").refused(413, null, "image-side");
    }
}
