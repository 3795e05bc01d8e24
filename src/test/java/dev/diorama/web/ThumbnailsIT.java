package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.json.Names;
import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.render.Picture;
import dev.diorama.thumbnail.Viewpoint;
import dev.diorama.web.wire.WarningsHeader;
import java.awt.Rectangle;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ThumbnailsIT extends Scenario {
    private static final String SMALL = "width=100&height=80&background=transparent";

    private Answer post(TestGlb glb, String query) {
        return api.send("POST", "/thumbnail?" + query, glb.bytes());
    }

    private static Rectangle outline(Answer answer) {
        Picture picture = Picture.of(answer.ok().bytes());
        Rectangle outline = new Rectangle(0, 0, -1, -1);
        for (int y = 0; y < picture.height(); y++) {
            for (int x = 0; x < picture.width(); x++) {
                if (picture.at(x, y).alpha() > 0) {
                    outline.add(new Rectangle(x, y, 1, 1));
                }
            }
        }
        return outline;
    }

    private static void assertTightAndCentred(Answer answer) {
        Rectangle outline = outline(answer);
        assertThat(Math.max(outline.width / 100.0, outline.height / 80.0)).isBetween(0.85, 0.93);
        assertThat(outline.getCenterX()).isCloseTo(50, within(2.0));
        assertThat(outline.getCenterY()).isCloseTo(40, within(2.0));
    }

    /** Its box is far larger than it looks from any side. */
    private static TestGlb octahedron() {
        TestGlb glb = TestGlb.triangle();
        int corners = glb.floats("VEC3", 1, 0, 0, 0, 1, 0, 0, 0, 1, -1, 0, 0, 0, -1, 0, 0, 0, -3);
        int indices = glb.indices(0, 1, 2, 1, 3, 2, 3, 4, 2, 4, 0, 2, 1, 0, 5, 3, 1, 5, 4, 3, 5, 0, 4, 5);
        return glb.set(
                "/meshes/0/primitives/0", "{attributes: {POSITION: %d}, indices: %d}".formatted(corners, indices));
    }

    @Test
    void everyViewIsTightAroundTheVertices() {
        for (Viewpoint view : Viewpoint.values()) {
            assertTightAndCentred(post(octahedron(), SMALL + "&view=" + Names.of(view)));
        }
    }

    @Test
    void aMillimetreAndTenKilometresGiveOnePictureEvenAtMapCoordinates() {
        Picture usual = Picture.of(post(octahedron(), SMALL).ok().bytes());
        for (double size : new double[] {2.5e-4, 2500}) {
            TestGlb sized = octahedron()
                    .set("/nodes/0/scale", "[%s, %1$s, %1$s]".formatted(size))
                    .set("/nodes/0/translation", "[500000, 80, -6200000]");
            assertThat(Picture.of(post(sized, SMALL).ok().bytes()).psnr(usual)).isGreaterThan(45);
        }
    }

    @Test
    void namedViewsShowTheSidesThatTheyName() {
        String[][] facing = {
            {"front", "[0, 0, 0, 1]"},
            {"back", "[0, 1, 0, 0]"},
            {"right", "[0, 0.7071068, 0, 0.7071068]"},
            {"left", "[0, -0.7071068, 0, 0.7071068]"},
            {"top", "[-0.7071068, 0, 0, 0.7071068]"},
            {"bottom", "[0.7071068, 0, 0, 0.7071068]"},
            {"front&up=z", "[0.7071068, 0, 0, 0.7071068]"},
            {"front&up=0,0,2", "[0.7071068, 0, 0, 0.7071068]"},
            {"front&up=-Y", "[1, 0, 0, 0]"}
        };
        for (String[] side : facing) {
            Picture picture =
                    Picture.of(post(TestGlb.textured().set("/nodes/0/rotation", side[1]), SMALL + "&view=" + side[0])
                            .ok()
                            .bytes());
            assertThat(picture.at(12, 32).isRed() && picture.at(27, 32).isGreen())
                    .as(side[0])
                    .isTrue();
        }
    }

    @Test
    void aOneSidedModelShowsWhicheverWayItFaces() {
        for (String rotation : List.of("[0, 1, 0, 0]", "[0.7071068, 0, 0, 0.7071068]", "[0, -0.4848, 0, 0.8746]")) {
            Answer answer = post(TestGlb.textured().set("/nodes/0/rotation", rotation), SMALL);
            assertThat(Picture.of(answer.ok().bytes())
                            .patch(Picture.Rgba::isRed)
                            .area())
                    .isGreaterThan(150);
        }
        Answer behind = post(TestGlb.textured(), SMALL + "&view=back");
        assertThat(Picture.of(behind.ok().bytes()).at(12, 32).isGreen()).isTrue();
        assertThat(behind.header("Diorama-Warnings")).isNull();
    }

    @Test
    void whatWouldBeBlankIsOutlinedWithAWarning() {
        TestGlb clear = TestGlb.triangle()
                .set("/materials", "[{alphaMode: 'BLEND', pbrMetallicRoughness: {baseColorFactor: [1, 1, 1, 0]}}]")
                .set("/meshes/0/primitives/0/material", "0");
        for (Answer answer : List.of(post(TestGlb.triangle(), SMALL + "&view=top"), post(clear, SMALL))) {
            assertThat(Math.max(outline(answer).width, outline(answer).height)).isGreaterThan(68);
            assertThat(answer.header("Diorama-Warnings")).contains("edges are drawn");
        }
        TestGlb white = clear.set("/materials", "[{extensions: {KHR_materials_unlit: {}}}]");
        Picture onWhite = Picture.of(
                post(white, "width=64&height=64&background=ffffff").ok().bytes());
        assertThat(onWhite.patch(pixel -> pixel.red() < 128).area()).isGreaterThan(100);
    }

    @Test
    void aShadowLiesUnderTheModelOnRequestAndEndsWithinThePicture() {
        Picture plain = Picture.of(post(octahedron(), SMALL).ok().bytes());
        Answer answer = post(octahedron(), SMALL + "&shadow=true");
        Picture shadowed = Picture.of(answer.ok().bytes());
        Predicate<Picture.Rgba> shade = pixel -> pixel.alpha() > 0 && pixel.red() == 0;
        assertThat(plain.patch(shade).area()).isZero();
        assertThat(shadowed.patch(shade).area()).isGreaterThan(100);
        assertThat(shadowed.patch(shade).y()).isGreaterThan(40);
        assertThat(shadowed.center()).isEqualTo(plain.center());
        assertThat(IntStream.range(0, 100).map(x -> shadowed.at(x, 79).alpha())).allMatch(alpha -> alpha <= 3);
    }

    @Test
    void pointsAndLinesShow() {
        for (String mode : List.of("0", "2")) {
            Answer answer = post(TestGlb.triangle().set("/meshes/0/primitives/0/mode", mode), SMALL);
            assertThat(outline(answer).height).isBetween(70, 78);
        }
        TestGlb lonePoint =
                TestGlb.triangle().set("/meshes/0/primitives/0/mode", "0").set("/accessors/0/count", "1");
        assertThat(outline(post(lonePoint, SMALL)).contains(50, 40)).isTrue();
    }

    @Test
    void theFilesOwnLightsChangeNothing() {
        TestGlb lit = octahedron()
                .set("/extensionsUsed", "['KHR_lights_punctual']")
                .set(
                        "/extensions/KHR_lights_punctual/lights",
                        "[{type: 'directional', color: [1, 0, 0], intensity: 900}]")
                .set("/nodes/0/extensions/KHR_lights_punctual/light", "0");
        assertThat(post(lit, SMALL).ok().bytes())
                .isEqualTo(post(octahedron(), SMALL).bytes());
    }

    @Test
    void warningsStayTextInTheirHeader() {
        TestGlb odd = TestGlb.triangle().set("/extensionsUsed", "['X_木\\r\\nSet-Cookie: a=b']");
        Answer answer = post(odd, SMALL).ok();
        assertThat(answer.header("Set-Cookie")).isNull();
        assertThat(JsonMapper.shared()
                        .readTree(answer.header("Diorama-Warnings"))
                        .get(0)
                        .asString())
                .contains("X_木\r\nSet-Cookie: a=b");
        String many = WarningsHeader.of(Collections.nCopies(500, "木".repeat(5000)));
        assertThat(many).hasSizeLessThan(3100).endsWith("\"And 499 more.\"]");
    }

    @Test
    void aStoredModelsPictureIsTaggedByContentAndParameters() {
        String thumbnail = asset("a") + "/thumbnail.png?" + SMALL;
        api.put(asset("a"), octahedron().bytes()).ok();
        Answer first = api.get(thumbnail).ok();
        assertThat(first.bytes()).isEqualTo(post(octahedron(), SMALL).bytes());
        api.get(thumbnail, "If-None-Match", first.header("ETag")).expect(304);
        assertThat(api.get(thumbnail + "&view=top", "If-None-Match", first.header("ETag"))
                        .expect(200)
                        .bytes())
                .isNotEqualTo(first.bytes());
        api.put(asset("a"), TestGlb.textured().bytes()).ok();
        assertThat(api.get(thumbnail, "If-None-Match", first.header("ETag"))
                        .expect(200)
                        .bytes())
                .isNotEqualTo(first.bytes());
    }

    @Test
    void aCrowdOfThumbnailsWaitsItsTurnAndLeavesRoomForScenes() {
        api.put(path("box"), "{'mesh':{'shape':'box'}}").ok();
        ExecutorService crowd = Executors.newCachedThreadPool();
        try {
            List<CompletableFuture<Answer>> answers = IntStream.range(0, 48)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> post(octahedron(), SMALL), crowd))
                    .toList();
            api.get(scene + "/render.png?width=16&height=16").ok();
            answers.forEach(answer -> answer.join().ok());
        } finally {
            crowd.shutdown();
        }
    }

    @Test
    void whatCannotBeShownIsRefused() {
        post(TestGlb.triangle().remove("/nodes/0/mesh"), "").refused(422, null, "no triangles, lines or points");
        post(octahedron(), "view=frnt").refused(422, null, "Did you mean 'front'");
        post(octahedron(), "up=w").refused(422, null, "'w' is not an axis");
        post(octahedron(), "up=0,0,0").refused(422, null, "no direction");
        post(octahedron(), "width=9000").refused(413, null, "image-side");
        api.send("POST", "/thumbnail", new byte[0]).refused(422, null, "empty");
        api.get(asset("none") + "/thumbnail.png").refused(404, null, "no asset");
        api.put(asset("image"), TestImages.png(1, 0xFF0000FF)).ok();
        api.get(asset("image") + "/thumbnail.png").refused(422, null, "not a model");
    }
}
