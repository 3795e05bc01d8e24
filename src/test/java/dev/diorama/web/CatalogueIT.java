package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.material.TestHdr;
import dev.diorama.model.TestGlb;
import dev.diorama.render.Picture;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;

/** Variants, angles, environments, JPEG, and labels on things. */
class CatalogueIT {
    private final TestServer api = TestServer.shared();
    private final String scene = Client.newScene();
    private final String asset = scene.replace("scenes", "assets");
    private final String id = scene.substring("/scenes/".length());

    @Test
    void aVariantIsChosenByNameAndKeepsTheEdits() {
        String unlit = "{pbrMetallicRoughness:{baseColorFactor:%s},extensions:{KHR_materials_unlit:{}}}";
        TestGlb glb = TestGlb.textured()
                .set("/nodes", "[{mesh:0}]")
                .set("/materials", "[" + unlit.formatted("[1,0,0,1]") + "," + unlit.formatted("[0,1,0,1]") + "]")
                .set("/extensions/KHR_materials_variants/variants", "[{name:'plain'},{name:'2024'}]")
                .set(
                        "/meshes/0/primitives/0/extensions/KHR_materials_variants/mappings",
                        "[{material:1,variants:[1]}]");
        assertThat(api.put(asset, glb.bytes()).json().get("variants")).isEqualTo(Answer.parse("['plain','2024']"));
        api.post(scene + "/nodes", "{'id':'m','model':{'asset':'" + id + "','variant':'plain'}}")
                .ok();
        long red = api.patch(scene + "/nodes/m:0", "{'tags':['mine']}").revision();
        long green =
                api.patch(scene + "/nodes/m", "{'model':{'variant':'2024'}}").revision();
        api.patch(scene + "/nodes/m", "{'model':{'variant':null}}").ok();

        assertThat(picture(scene + "/render.png?revision=" + red).center().isRed())
                .isTrue();
        assertThat(picture(scene + "/render.png?revision=" + green).center().isGreen())
                .isTrue();
        assertThat(picture(scene + "/render.png").center().isRed()).isTrue();
        assertThat(api.get(scene + "/nodes?tag=mine").each("id")).containsExactly("m:0");
        assertThat(picture(asset + "/thumbnail.png?variant=2024").center().isGreen())
                .isTrue();
        api.patch(scene + "/nodes/m", "{'model':{'variant':'blue'}}")
                .refused(422, "/model/variant", "no variant", "'plain', '2024'");
        assertThat(api.get(asset + "/thumbnail.png?variant=blue").expect(422).text())
                .contains("\"The model has no variant 'blue'");
    }

    @Test
    void aSeriesOfAzimuthsIsATurntable() {
        upload("""
            [{'mesh':{'shape':'sphere','radius':0.3},'position':[0,1,0],'material':{'color':'#00ff00','unlit':true}},
             {'mesh':{'shape':'sphere','radius':0.3},'position':[2,0,0],'material':{'color':'#ff0000','unlit':true}},
             {'mesh':{'shape':'sphere','radius':0.3},'position':[-2,0,0]}]""");
        List<Picture> series = IntStream.of(0, 90, 180, 270)
                .mapToObj(azimuth -> picture(asset + "/thumbnail.png?elevationDeg=10&azimuthDeg=" + azimuth))
                .toList();
        List<Picture.Patch> reds = series.stream()
                .map(picture -> picture.patch(Picture.Rgba::isRed))
                .toList();
        Picture.Patch hub = series.get(0).patch(Picture.Rgba::isGreen);

        assertThat(series).allSatisfy(picture -> {
            assertThat(picture.patch(Picture.Rgba::isGreen).area()).isCloseTo(hub.area(), Percentage.withPercentage(2));
            assertThat(picture.patch(Picture.Rgba::isGreen).y()).isCloseTo(hub.y(), Offset.offset(0.3));
        });
        assertThat(reds.get(0).x()).isBetween(400.0, 490.0);
        assertThat(reds.get(2).x()).isBetween(22.0, 112.0);
        assertThat(reds.get(1).area()).isGreaterThan(reds.get(0).area());
        assertThat(picture(asset + "/thumbnail.png?elevationDeg=90&azimuthDeg=0")
                        .patch(Picture.Rgba::isRed)
                        .x())
                .isGreaterThan(400);
        api.get(asset + "/thumbnail.png?view=top&azimuthDeg=1").refused(422, null, "either");
        api.get(asset + "/thumbnail.png?elevationDeg=91").refused(422, null, "-90 to 90");
    }

    @Test
    void aThumbnailIsLitByAnEnvironmentAndFollowsItsNewestVersion() {
        upload("{'mesh':{'shape':'sphere'},'material':{'color':'#ffffff'}}");
        api.put(asset + "-sky", TestHdr.redOverGreen()).ok();
        String thumbnail = asset + "/thumbnail.png?view=front&background=environment&environment=" + id + "-sky";
        Picture lit = picture(thumbnail);
        api.put(asset + "-sky", TestHdr.flat(16, 8, (x, y) -> 0x800000 | TestHdr.ONE))
                .ok();

        assertThat(lit.at(256, 35).red()).isGreaterThan(lit.at(256, 35).green() + 100);
        assertThat(List.of(picture(thumbnail).at(256, 35), picture(thumbnail).at(0, 0)))
                .allMatch(Picture.Rgba::isGreen);
        api.get(asset + "/thumbnail.png?environment=" + id).refused(422, null, "not an .hdr");
    }

    @Test
    void aJpegIsThePngOnWhiteInTheQualityAskedFor() {
        byte[] file = upload("{'mesh':{'shape':'torus'}}");
        for (String route : List.of(scene + "/render", asset + "/thumbnail")) {
            Answer usual = api.get(route + ".jpg?background=transparent").ok();
            Answer poor =
                    api.get(route + ".jpg?background=transparent&quality=5").ok();

            assertThat(usual.header("Content-Type")).isEqualTo("image/jpeg");
            assertThat(new Picture(usual.image()).psnr(picture(route + ".png?background=ffffff")))
                    .isGreaterThan(40);
            assertThat(poor.bytes().length).isLessThan(usual.bytes().length);
            assertThat(poor.header("ETag")).isNotEqualTo(usual.header("ETag"));
            api.get(route + ".jpg?quality=0").refused(422, null, "quality");
        }
        assertThat(api.send("POST", "/thumbnail.jpg", file).ok().bytes())
                .isEqualTo(api.get(asset + "/thumbnail.jpg").bytes());
    }

    @Test
    void aLabelStandsOnWhatItsNodeHolds() {
        api.put(scene, "{'up':'z'}").ok();
        api.post(
                        scene + "/nodes",
                        "{'id':'a','position':[-90,0,0],'label':{'text':'A','anchor':'center'},'children':[{'position':[91,2,3],'mesh':{'shape':'box'}}]}")
                .ok();
        assertThat(api.get(scene + "/draw-list").numbers("/labels/0/position")).containsExactly(1, 2, 3);

        api.patch(scene + "/nodes/a", "{'label':{'anchor':'top'}}").ok();
        api.patch(scene + "/nodes/a", "{'label':'B'}").ok();
        assertThat(api.get(scene + "/draw-list").numbers("/labels/0/position")).containsExactly(1, 2, 3.5);
    }

    private byte[] upload(String nodes) {
        api.post(scene + "/nodes", nodes).ok();
        byte[] file = api.get(scene + "/export.glb").bytes();
        api.put(asset, file).ok();
        return file;
    }

    private Picture picture(String route) {
        return new Picture(api.get(route).image());
    }
}
