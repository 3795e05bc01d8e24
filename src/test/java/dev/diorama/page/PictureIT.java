package dev.diorama.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.diorama.material.TestHdr;
import dev.diorama.material.TestImages;
import dev.diorama.model.SharedModels;
import dev.diorama.model.TestGlb;
import dev.diorama.model.TestModels;
import dev.diorama.render.Picture;
import dev.diorama.render.Picture.Patch;
import dev.diorama.render.Picture.Rgba;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** The page shows the picture that the server renders. */
class PictureIT {
    @AutoClose
    private final Tab tab = Tab.regular(Tab.WIDTH, Tab.HEIGHT);

    @AfterEach
    void nothingWentWrong() {
        assertThat(tab.errors).isEmpty();
    }

    @Test
    void aNodeAppearsInAnOpenPageAndMoves() {
        LiveScene scene = new LiveScene("first");
        tab.page.navigate(scene.page("ui=0"));
        tab.page.waitForCondition(() -> !tab.views.isEmpty());

        tab.await(scene.post("{'id':'crate','mesh':{'shape':'box'},'position':[0,0.5,0]}"));
        Picture before = tab.picture();
        scene.assertShows(before, "");

        // The page holds still where it framed the crate, and a PNG would frame it anew.
        String framed = scene.framing();
        tab.await(scene.patch("crate", "{'position':[0.3,0.4,-1],'eulerDeg':[10,200,30]}"));
        scene.assertShows(tab.picture(), framed);
        assertThat(tab.picture().psnr(before)).isLessThan(20);

        tab.await(scene.delete("crate"));
        assertThat(tab.picture().psnr(scene.png(framed))).isInfinite();
    }

    @Test
    void labelsShowAsTextAndFollowTheirNodes() {
        LiveScene scene = new LiveScene("labels");
        String view = "eye=1,2,5&target=0,0,0";
        long revision = scene.post("""
    [{'id':'crate','mesh':{'shape':'box'},'children':[
       {'id':'sign','position':[0,0.5,0],'label':{'text':'<img src=x onerror=alert(1)>','color':'#ffcc00'}}]},
     {'id':'dark','position':[-1.5,-1,0],'label':{'text':'门 3','color':'#002060'}}]""");
        tab.page.navigate(scene.page("ui=0&" + view));
        tab.await(revision);
        Picture before = tab.picture();
        // The browser and Java place letters a fraction of a pixel apart.
        double leastPsnr = 35;
        scene.assertShows(before, view, leastPsnr);

        scene.patch("crate", "{'position':[0.5,-1,0]}");
        scene.delete("dark");
        tab.await(scene.patch("sign", "{'label':'Dock 4'}"));
        scene.assertShows(tab.picture(), view, leastPsnr);
        assertThat(tab.picture().psnr(before)).isLessThan(30);
    }

    @Test
    void aTexturedModel() {
        LiveScene scene = new LiveScene("model");
        int[] texels = IntStream.range(0, 64 * 48)
                .map(i ->
                        ((i % 64 * 4) << 24) | ((i / 64 * 5) << 16) | ((i / 8 % 2 * 200) << 8) | (i % 64 < 8 ? 0 : 255))
                .toArray();
        TestGlb lit = TestGlb.textured().remove("/materials/0/extensions").set("/materials/0/alphaMode", "'MASK'");
        lit.set(
                "/materials/0/pbrMetallicRoughness/baseColorTexture/index",
                "" + lit.texture(TestImages.png(64, texels)));
        scene.upload("sharp", TestGlb.textured().bytes());
        scene.upload("lit", lit.bytes());

        show(scene, "", "[{'model':{'asset':'sharp'}}, {'model':{'asset':'lit'},'position':[0,1.2,0]}]");
    }

    @Test
    void blendedMirroredAndMetalShapesInAZUpScene() {
        LiveScene scene = new LiveScene("materials");
        scene.configure("{'up':'z','exposure':1.3,'background':'#8090a0'}");

        show(scene, "eye=2,-4,2&target=0,0,0&fovYDeg=40", """
                [{'mesh':{'shape':'sphere'},'position':[0.4,-1,0.4],
                  'material':{'color':'#ff4020','opacity':0.5,'doubleSided':true}},
                 {'mesh':{'shape':'box'},'position':[0,0.5,0],'material':{'color':'#2040ff','opacity':0.6}},
                 {'mesh':{'shape':'box'},'position':[0.8,-1.8,0.6],'scale':0.4,'material':{'opacity':0.4}},
                 {'mesh':{'shape':'torus'},'position':[-1.2,0,0],'scale':[-1,1,2],
                  'material':{'color':'#ffc356','metallic':1,'roughness':0.3}},
                 {'mesh':{'shape':'cone'},'position':[1.2,0,0],'material':{'emissive':'#206020'}}]""");
    }

    @Test
    void aPlayingSceneOfBlendedShapesTellsItsRevision() {
        LiveScene scene = new LiveScene("playing");
        long revision = scene.post("""
                [{'mesh':{'shape':'sphere'},'material':{'opacity':0.5}},
                 {'mesh':{'shape':'box'},'material':{'opacity':0.6},
                  'controllers':[{'type':'spin','axis':'y','degPerSecond':45}]}]""");
        // A renderer that is slower than the stream never draws the same picture twice.
        tab.page.addInitScript(
                "window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 100)");

        tab.page.navigate(scene.page("ui=0&eye=2,2,4&target=0,0,0"));

        assertThat(tab.page.waitForSelector("canvas[data-revision]").getAttribute("data-revision"))
                .isEqualTo(Long.toString(revision));
    }

    @Test
    void theScenesOwnLightsThroughACalibratedCamera() {
        show(new LiveScene("lamps"), "camera=7", """
                [{'id':'7','position':[0,2,4],'lookAt':{'target':[0,0,0]},
                  'camera':{'intrinsics':{'fx':700,'fy':600,'cx':360,'cy':320,'width':800,'height':600}}},
                 {'mesh':{'shape':'plane','size':[6,6]}}, {'mesh':{'shape':'capsule'},'position':[0,0.5,0]},
                 {'light':{'type':'point','color':'#ff8040','intensity':3,'range':3},'position':[-1,1,1]},
                 {'light':{'type':'spot','intensity':8},'position':[1,2,0],'lookAt':{'target':[1,0,0.5]}},
                 {'light':{'type':'directional','color':'#4060ff','intensity':1},'eulerDeg':[-40,30,0]}]""");
    }

    @Test
    void aLensBendsThePageAsItDoesThePicture() {
        // The corners are beyond where this polynomial turns back.
        LiveScene scene = new LiveScene("lens");
        show(scene, "camera=wide", """
                [{'id':'wide','position':[0,2,3],'lookAt':{'target':[0,0,0]},'camera':{'intrinsics':
                   {'fx':300,'fy':280,'cx':190,'cy':160,'width':400,'height':300,'distortion':[-0.3,0.02,0.01,-0.008,0]}}},
                 {'mesh':{'shape':'plane','size':[9,9]}},
                 {'mesh':{'shape':'grid'},'material':{'lineWidth':2}},
                 {'mesh':{'shape':'box'},'position':[-1.8,0.5,0],'label':'Far left','material':{'color':'#ff4020'}},
                 {'mesh':{'shape':'sphere'},'position':[1,0.5,1],'material':{'opacity':0.5,'color':'#2040ff'}}]""");

        // What the page's tools take for the ray through a pixel, and for the place of a point.
        JsonNode list = scene.get("/draw-list?camera=wide").json();
        JsonNode point = scene.get("/pick?camera=wide&x=60&y=200").json().at("/hits/0/point");
        Object errors = tab.page.evaluate("""
                async ([setup, point]) => {
                  const [{Screen}, {servedView}] = await Promise.all(["screen", "view"].map((name) => import(`/js/camera/${name}.js`)));
                  [setup, point] = [setup, point].map((text) => JSON.parse(text));
                  const screen = new Screen(servedView(setup), setup.camera, new DOMRect(0, 0, 400, 300));
                  const [x, y] = screen.project(point);
                  const met = screen.onPlane({clientX: 60.5, clientY: 200.5}, point, [0, 1, 0]);
                  return Math.hypot(x - 60.5, y - 200.5) + 100 * Math.hypot(...met.map((part, i) => part - point[i]));
                }""", List.of(list.toString(), point.toString()));
        assertThat(((Number) errors).doubleValue()).isLessThan(0.1);
    }

    @Test
    void aFrustumFollowsItsImageAndGoesFromItsOwnView() {
        LiveScene scene = new LiveScene("frustum");
        String view = "eye=2,1,3&target=0,0,-1";
        String frustum = "{'camera':{'frustum':{'depth':2,'texture':'frustum-feed'}}}";
        scene.post("[{'id':'cam','camera':{}},{'mesh':{'shape':'box'},'position':[0,0,-4]}]");
        tab.page.navigate(scene.page("ui=0&" + view));
        for (int color : new int[] {0xFF0000FF, 0x00FF00FF}) {
            scene.upload("frustum-feed", TestImages.png(2, color, 0x0000FFFF, color, color));
            tab.await(scene.patch("cam", frustum));
            scene.assertShows(tab.picture(), view);
        }
        assertThat(tab.picture().patch(Picture.Rgba::isGreen).area()).isGreaterThan(500);

        tab.page.navigate(scene.page("ui=0&camera=cam"));
        tab.await(scene.patch("cam", frustum));
        assertThat(tab.picture().patch(Picture.Rgba::isGreen).area()).isZero();
    }

    @Test
    void linesPointsAndWireframes() {
        LiveScene scene = new LiveScene("lines");
        scene.putMesh("cloud", """
                {'mode':'points','positions':[0,1,0, 1,1,0, 0,1,1],'colors':[1,0,0,1, 0,1,0,1, 0,0,1,1]}""");
        scene.putMesh("trail", "{'mode':'lineStrip','positions':[-2,0.1,0, -1,1,0, -1,0.1,1, 4,1,9]}");

        show(scene, "eye=2,2,4&target=0,0,0", """
                [{'mesh':{'id':'cloud'},'material':{'pointSize':9}},
                 {'mesh':{'id':'trail'},'material':{'lineWidth':6,'color':'#ffb000'}},
                 {'mesh':{'shape':'grid'}}, {'mesh':{'shape':'axes'}},
                 {'mesh':{'shape':'box'},'position':[1.5,0.6,-1],'material':{'wireframe':true,'lineWidth':2}}]""");
    }

    @Test
    void everyMapAndLayerAndGlassUnderAnUploadedEnvironment() {
        LiveScene scene = new LiveScene("layers");
        scene.upload("layered", TestModels.layered().bytes());
        scene.upload("sky", TestHdr.redOverGreen());
        String view = "eye=1,1.6,3&target=0,1,0";
        show(
                scene,
                view,
                "[{'model':{'asset':'layered'}}, {'mesh':{'shape':'box','size':0.6},'position':[0.7,0.8,-1]}]");

        tab.await(scene.configure("{'environment':'sky','environmentIntensity':1.5}"));
        scene.assertShows(tab.picture(), view);
    }

    @Test
    void skinsMorphsAndParticlesFollowTheClock() {
        LiveScene scene = new LiveScene("posed");
        scene.upload("skinned", TestModels.skinned().bytes());
        scene.configure("{'clock':{'time':1.2,'speed':0}}");
        String view = "eye=41,1,4&target=40,0,0";
        Picture before = show(scene, view, """
        [{'model':{'asset':'skinned','animation':{'index':0}}},
         {'model':{'asset':'skinned','animation':{'index':0,'speed':0.9}},'position':[-1.5,0,0],'material':{'wireframe':true}},
         {'position':[41,0,0],'scale':[1,2,3],'particles':{'positions':[0,0,0, 0.4,0.2,0],'sizes':[0.2,0.4],
           'colors':[1,0,0, 0,1,0],'velocities':[0,0.5,0, 0,-0.5,0]}}]""");

        tab.await(scene.configure("{'clock':{'time':1.9}}"));
        scene.assertShows(tab.picture(), view);
        assertThat(tab.picture().psnr(before)).isLessThan(25);
    }

    @Test
    void shadowsAScopedLightAndAClipPlane() {
        LiveScene scene = new LiveScene("shadows");
        scene.configure("{'shadows':true}");
        String view = "eye=0,3,4&target=0,0,0&clip=1,0,0,-1.2";
        show(scene, view, """
        [{'mesh':{'shape':'plane','size':[9,9]}}, {'mesh':{'shape':'torus'},'position':[-1,0.7,0]},
         {'id':'cloud','mesh':{'shape':'sphere'},'position':[7,6,0]},
         {'light':{'type':'directional','intensity':3},'position':[1,1,0],'lookAt':{'target':[0,0,0]}},
         {'mesh':{'shape':'cone'},'position':[1,0.5,-1.5],'children':[
           {'light':{'type':'point','color':'#ff0000','intensity':9,'scope':'parent'},'position':[-1,0,1]}]}]""");

        for (String position : List.of("[6.5,6,1]", "[0.5,0.5,1]", "[7,6,0.5]")) {
            tab.await(scene.patch("cloud", "{'position':" + position + "}"));
            scene.assertShows(tab.picture(), view);
        }
    }

    @TestFactory
    Stream<DynamicTest> texturedSkinnedAndTransparentSampleModels() {
        String chosen = System.getProperty("test.models", "ClearcoatWicker|Fox|Sunglasses");
        return SharedModels.each(model -> model.name().matches(chosen), model -> {
            LiveScene scene = new LiveScene(model.name());
            scene.upload(model.name(), model.bytes());
            scene.configure("{'clock':{'time':0.4,'speed':0}}");
            String animation = model.manifest().at("/expect/animation").isEmpty() ? "" : ",'animation':{'index':0}";
            show(scene, "", "{'model':{'asset':'" + model.name() + "'" + animation + "}}");
        });
    }

    @Test
    void mapCoordinates() {
        LiveScene scene = new LiveScene("map");
        scene.putMesh("survey", """
                {'mode':'triangleStrip','positions':[499999.99,6200000.19,0, 500000.01,6200000.19,0,
                                                     499999.99,6200000.21,0, 500000.01,6200000.21,0]}""");

        Picture picture = show(scene, "eye=500000,6200000.2,10&target=500000,6200000.2,0&orthoHeight=0.3", """
                [{'mesh':{'id':'survey'},'material':{'color':'#00ff00','unlit':true}},
                 {'id':'cube','mesh':{'shape':'box','size':0.02},'position':[500000,6200000.1,0],
                  'material':{'color':'#ff0000','unlit':true}}]""");

        assertThat(picture.patch(Rgba::isGreen)).isEqualTo(new Patch(400, 200, 150));
        assertThat(picture.patch(Rgba::isRed)).isEqualTo(new Patch(400, 200, 250));
        tab.await(scene.patch("cube", "{'position':[500000.05,6200000.13,0]}"));
        assertThat(tab.picture().patch(Rgba::isRed)).isEqualTo(new Patch(400, 250, 220));
    }

    @Test
    void aTransparentBackgroundOnADenseScreen() {
        LiveScene scene = new LiveScene("embedded");
        long revision = scene.post("{'mesh':{'shape':'box'},'material':{'color':'#ff0000','unlit':true}}");
        try (Tab dense =
                new Tab(new Browser.NewPageOptions().setViewportSize(100, 50).setDeviceScaleFactor(2))) {
            dense.page.navigate(scene.page("ui=0&background=transparent&eye=0,0,5&target=0,0,0&orthoHeight=2"));
            dense.await(revision);

            Picture picture = Picture.of(dense.page.screenshot(new Page.ScreenshotOptions().setOmitBackground(true)));

            assertThat(picture.patch(pixel -> pixel.alpha() > 0)).isEqualTo(new Patch(50 * 50, 100, 50));
        }
    }

    private Picture show(LiveScene scene, String view, String nodes) {
        long revision = scene.post(nodes);
        tab.page.navigate(scene.page("ui=0&" + view));
        tab.await(revision);
        Picture picture = tab.picture();
        scene.assertShows(picture, view);
        return picture;
    }
}
