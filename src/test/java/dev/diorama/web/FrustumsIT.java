package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.material.TestImages;
import dev.diorama.render.Picture;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FrustumsIT extends Scenario {
    /** From behind a camera at the origin that looks down −Z, at 10 pixels a metre. */
    private static final String BEHIND = "eye=0,0,10&target=0,0,0&orthoHeight=6&width=60&height=60";

    private static final int RED = 0xFF0000FF;
    private static final int GREEN = 0x00FF00FF;
    private static final int BLUE = 0x0000FFFF;

    private Picture picture(String view) {
        return Picture.of(api.get(scene + "/render.png?" + view).ok().bytes());
    }

    private void upload(int topLeft, int rest) {
        int[] texels = IntStream.range(0, 64)
                .map(at -> at < 32 && at % 8 < 4 ? topLeft : rest)
                .toArray();
        api.put(asset("feed"), TestImages.png(8, texels)).ok();
    }

    private String frustum(String more) {
        return "'frustum':{'depth':2,'texture':'" + assetId("feed") + "'" + more + "}";
    }

    @Test
    void theImageStandsUprightAtTheFarEndWithEitherKindOfAxes() {
        upload(RED, BLUE);
        for (String camera : List.of(
                "'camera':{'fovYDeg':90,%s}",
                "'camera':{'orthoHeight':4,%s}",
                "'eulerDeg':[180,0,0],'camera':{'axes':'opencv','intrinsics':{'fx':4,'fy':4,'cx':3.5,'cy':3.5,'width':8,'height':8},%s}")) {
            api.put(path("cam"), "{" + camera.formatted(frustum("")) + "}").ok();
            Picture picture = picture(BEHIND);

            assertThat(picture.at(20, 14).isRed()).as(camera).isTrue();
            assertThat(Stream.of(picture.at(40, 14), picture.at(20, 46))).allMatch(color -> color.blue() == 255);
            assertThat(picture.at(5, 30)).isEqualTo(picture.at(0, 0));
            assertBounds(node("cam").at("/world/bounds"), -2, -2, -2, 2, 2, 0);
        }
    }

    @Test
    void withDistortionEachTexelLiesOnItsOwnRay() {
        upload(RED, BLUE);
        create("{'id':'cam','camera':{'intrinsics':{'fx':100,'fy':100,'cx':69.5,'cy':49.5,'width':100,'height':100,"
                + "'distortion':[-0.2,0.05,0.01,0,0]}," + frustum("") + "}}");
        create("{'id':'twin','camera':{'intrinsics':" + node("cam").at("/camera/intrinsics") + "}}");
        Picture seen = picture("camera=twin");
        for (int along = 5; along < 44; along += 4) {
            // The filter crosses from one colour to the other halfway between two texels.
            assertThat(Stream.of(seen.at(48, along), seen.at(along, 48))).allMatch(color -> color.red() > color.blue());
            assertThat(Stream.of(seen.at(51, along), seen.at(along, 51))).allMatch(color -> color.red() < color.blue());
        }
    }

    @Test
    void itIsAHelperBesideTheNodesOwnMeshAndIsNotInItsOwnView() {
        upload(RED, BLUE);
        create(
                "[{'id':'cam','mesh':{'shape':'box','size':0.2},'camera':{'fovYDeg':90," + frustum("") + "}},"
                        + "{'id':'post','mesh':{'shape':'box'},'position':[1,1,-2.4]},{'id':'behind','mesh':{'shape':'box'},'position':[1,-1,-4]}]");

        assertThat(api.get(scene + "/draw-list?" + BEHIND).json().get("items").findValuesAsString("key"))
                .containsExactlyInAnyOrder("cam/0", "cam/1", "cam/2", "post/0", "behind/0");
        assertThat(api.get(scene + "/draw-list?camera=cam").json().get("items").findValuesAsString("key"))
                .containsExactlyInAnyOrder("cam/0", "post/0", "behind/0");
        assertThat(api.get(scene + "/pick?x=20&y=14&" + BEHIND)
                        .json()
                        .at("/hits/0/node")
                        .asString())
                .isEqualTo("cam");
        assertThat(api.get(scene + "/pick?x=20&y=200&camera=cam").json().get("hits"))
                .isEmpty();

        Capture capture = new Capture(api.get(scene + "/capture?occlusion=true&outputs=color,ids,boxes&" + BEHIND));
        assertThat(capture.node(20, 14)).isNull();
        assertThat(capture.node(40, 40)).isEqualTo("behind");
        assertThat(Picture.of(capture.files.get("color.png")).at(20, 14).isRed())
                .isFalse();
        assertBounds(capture.object("cam").get("bounds"), -0.1, -0.1, -0.1, 0.1, 0.1, 0.1);
        assertThat(api.post(scene + "/raycast", "{'origin':[-1,1.5,5],'direction':[0,0,-1]}")
                        .json()
                        .get("hits"))
                .isEmpty();
        assertThat(api.post(scene + "/collisions", "{'a':'cam'}").json().get("pairs"))
                .isEmpty();
        assertThat(api.post(scene + "/distance", "{'a':'cam'}")
                        .json()
                        .get("distance")
                        .doubleValue())
                .isGreaterThan(1.8);
    }

    @Test
    void theImageIsPinnedUntilItIsWrittenAgainAndTravelsInADocument() {
        upload(RED, BLUE);
        long first = create("{'id':'cam','camera':{'fovYDeg':90," + frustum("") + "}}");
        upload(GREEN, BLUE);
        patch("cam", "{'camera':{'near':0.1}}").ok();
        api.put(path("cam"), "{'camera':" + node("cam").get("camera") + "}").ok();
        assertThat(picture(BEHIND).at(20, 14).isRed()).isTrue();

        patch("cam", "{'camera':{'frustum':{'texture':'" + assetId("feed") + "'}}}")
                .ok();
        assertThat(picture(BEHIND).at(20, 14).green()).isEqualTo(255);
        assertThat(picture(BEHIND + "&revision=" + first).at(20, 14).isRed()).isTrue();
        api.delete(asset("feed")).expect(409);

        String copy = Client.newScene();
        api.put(
                        copy + "/document",
                        api.get(scene + "/document?revision=" + first).ok().bytes())
                .ok();
        assertThat(api.get(copy + "/render.png?" + BEHIND).bytes())
                .isEqualTo(api.get(scene + "/render.png?" + BEHIND + "&revision=" + first)
                        .bytes());

        patch("cam", "{'camera':{'frustum':{'texture':'nowhere'}}}")
                .refused(422, "/camera/frustum/texture", "no asset");
        patch("cam", "{'camera':{'frustum':{'depth':0}}}").refused(422, "/camera/frustum/depth", "more than 0");
        patch("cam", "{'camera':{'frustum':null}}").ok();
        assertThat(api.get(scene + "/draw-list").json().get("items")).isEmpty();
    }
}
