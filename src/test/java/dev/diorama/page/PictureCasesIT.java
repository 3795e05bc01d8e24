package dev.diorama.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.render.Picture;
import dev.diorama.web.Answer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The PNG and the page both get the hard cases right. */
class PictureCasesIT {
    @ParameterizedTest
    @EnumSource
    void bothShowWhatIsThere(PictureCase hard) {
        LiveScene scene = PictureCase.newScene(hard.name());
        long revision = hard.build(scene);
        try (Tab tab = Tab.regular(Tab.WIDTH, Tab.HEIGHT)) {
            tab.page.navigate(scene.page("ui=0&" + hard.view));
            tab.await(revision);
            Picture shown = tab.picture();

            scene.assertShows(shown, hard.view);
            hard.check(scene.png(hard.view));
            hard.check(shown);
            assertThat(tab.errors).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SIGN_ON_A_FAR_WALL", "ROAD_SEEN_FROM_INSIDE_A_BOX"})
    void sensorsKeepCloseSurfacesApartToo(PictureCase hard) {
        LiveScene scene = PictureCase.newScene("sensed-" + hard);
        hard.build(scene);
        String[][] ids = scene.ids(hard.view);

        for (int y = 60; y < 240; y++) {
            assertThat(Arrays.copyOfRange(ids[y], 100, 300)).containsOnly("sign");
        }
    }

    @Test
    void glassShowsNoSeamBetweenTheTilesOfALargePicture() {
        LiveScene scene = PictureCase.newScene("tiles");
        PictureCase.place(
                scene, PictureCase.glass(0.3, "{thicknessFactor: 0.344}"), ",'eulerDeg':[0,45,0],'scale':[5,1,1]");
        PictureCase.bars(scene);
        Picture wide = Picture.of(
                scene.get("/render.png?eye=0,0,5&target=0,0,0&orthoHeight=0.2&width=3000&height=320&antialias=false")
                        .bytes());

        // The bars repeat every 320 pixels, and the first tile ends at 1,536.
        assertThat(PictureCase.within(wide, 1400, 100, 1720, 200).psnr(PictureCase.within(wide, 760, 100, 1080, 200)))
                .isGreaterThan(45);
    }

    @Test
    void lightsPastTheLimitAreCountedAndWarnedOf() {
        LiveScene scene = new LiveScene("too-many-lights");
        scene.post("[" + "{'light':{'type':'point','range':1}},".repeat(1030)
                + "{'light':{'type':'point','range':1},'position':[0,0,99]}]");
        Answer list = scene.get("/draw-list?eye=0,0,5&target=0,0,0");

        assertThat(list.json().get("lights")).hasSize(1024);
        assertThat(list.json().at("/stats/lightsDropped").intValue()).isEqualTo(6);
        assertThat(List.of(list, scene.get("/render.png?eye=0,0,5&target=0,0,0&width=8&height=8")))
                .allSatisfy(
                        answer -> assertThat(answer.header("Diorama-Warnings")).contains("1024 lights", "The 6 "));
    }

    @Test
    void theEnvironmentAsAScenesBackgroundIsKeptInItsHistory() {
        LiveScene scene = PictureCase.newScene("kept-background");
        long shown = scene.configure("{'background':'environment'}");
        Picture before = scene.png("");
        scene.configure("{'background':null}");

        assertThat(scene.get("?revision=" + shown).json().get("background").asString())
                .isEqualTo("environment");
        assertThat(scene.png("revision=" + shown).psnr(before)).isInfinite();
        assertThat(scene.png("").psnr(before)).isLessThan(20);
    }
}
