package dev.diorama.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.material.TestImages;
import dev.diorama.model.tiles.TestLas;
import dev.diorama.render.Picture;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A smoke test of the page in Firefox, which has no clip control, and limits of its own. */
class FirefoxIT {
    private static final String FRONT = "eye=0,0,5&target=0,0,0&orthoHeight=2";

    private static Firefox firefox;

    @BeforeAll
    static void start() throws IOException {
        firefox = new Firefox();
    }

    @AfterAll
    static void stop() throws IOException {
        firefox.close();
    }

    @AfterEach
    void nothingWentWrong() {
        assertThat(firefox.errors).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void itShowsThePngsPicture(PictureCase hard) {
        LiveScene scene = PictureCase.newScene("firefox-" + hard);
        Picture shown = show(scene, hard.build(scene), hard.view);

        scene.assertShows(shown, hard.view);
        hard.check(shown);
    }

    @Test
    void aTextureThatIsShrunkForWantOfMemoryKeepsItsHoles() {
        LiveScene scene = new LiveScene("firefox-holes");
        scene.upload(
                "leaf",
                TestImages.png(
                        1024,
                        IntStream.range(0, 1 << 20)
                                .map(i -> i % 1024 < 512 ? 0x00FF00FF : 0x00FF0000)
                                .toArray()));
        long revision =
                scene.post("{'mesh':{'shape':'box'},'material':{'texture':'leaf','alphaMode':'mask','unlit':true}}");

        assertThat(show(scene, revision, FRONT + "&memoryMiB=2")
                        .patch(Picture.Rgba::isGreen)
                        .area())
                .isBetween(73 * 150, 77 * 150);
    }

    @Test
    void aCloudOfMoreThanFiveMillionPointsIsDrawn() {
        int points = 5_000_001;
        byte[] header = ("ply\nformat binary_little_endian 1.0\nelement vertex " + points
                        + "\nproperty char x\nproperty char y\nproperty char z\nend_header\n")
                .getBytes(UTF_8);
        byte[] file = Arrays.copyOf(header, header.length + 3 * points);
        // Only the first and the last are in view, since to draw them all would take long in software.
        Arrays.fill(file, header.length + 3, file.length - 3, (byte) 9);
        file[file.length - 3] = 1;
        LiveScene scene = new LiveScene("firefox-cloud");
        scene.upload("cloud", file);
        long revision = scene.post("{'model':{'asset':'cloud'},'material':{'color':'#00ff00','pointSize':10}}");

        assertThat(show(scene, revision, FRONT).patch(Picture.Rgba::isGreen))
                .isEqualTo(new Picture.Patch(200, 275, 150));
    }

    @Test
    void aTiledCloudIsShadedAsInThePng() {
        LiveScene scene = new LiveScene("firefox-tiles");
        String view = "eye=500005,112,-6199998&target=500005,100,-6200005";
        scene.upload("small-ground", TestLas.of(2, TestLas.ground(5000, 10)));
        long revision = scene.post("{'model':{'asset':'small-ground'}}");

        scene.assertShows(show(scene, revision, view), view);
    }

    @Test
    void aNodeIsSelectedAndEditedInThePanels() {
        LiveScene scene = new LiveScene("firefox-panels");
        long revision = scene.post("{'id':'crate','mesh':{'shape':'box'}}");
        firefox.open(scene.page(FRONT), 1100, 700);
        firefox.picture(revision);
        firefox.await("document.querySelector('.row')?.textContent.includes('crate')");

        firefox.click(550, 350);
        String field = "document.querySelector('[aria-label=\"Position X\"]')";
        firefox.await(field + "?.value === '0'");
        firefox.evaluate(field + ".focus(), " + field + ".select()");
        firefox.type("0.25\uE007");
        firefox.picture(revision + 1);

        assertThat(scene.node("crate").at("/position/0").doubleValue()).isEqualTo(0.25);
    }

    private static Picture show(LiveScene scene, long revision, String view) {
        firefox.open(scene.page("ui=0&" + view), Tab.WIDTH, Tab.HEIGHT);
        return firefox.picture(revision);
    }
}
