package dev.diorama.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import dev.diorama.model.tiles.TestLas;
import dev.diorama.model.tiles.TestTiles;
import dev.diorama.render.Picture.Rgba;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Tiled models in the page. */
class TilesIT {
    private static final String ABOVE = "eye=500050,6200030,160&target=500050,6200050,100";
    private static final String TILES = "**/content/meshes/tile-*";

    @AutoClose
    private final Tab tab = Tab.regular(Tab.WIDTH, Tab.HEIGHT);

    private static long place(LiveScene scene, String asset, byte[] file) {
        scene.upload(asset, file);
        scene.configure("{'up':'z','background':'#00ff00'}");
        return scene.post("{'id':'m','model':{'asset':'" + asset + "'}}");
    }

    @Test
    void aCloudShowsCoarseAtOnceHasNoHolesWhileItRefinesAndEndsAsThePng() {
        LiveScene scene = new LiveScene("cloud");
        long revision = place(scene, "ground", TestLas.of(2, TestLas.ground(70_000, 100)));
        List<Route> held = new ArrayList<>();
        tab.page.route(TILES, held::add);
        tab.page.navigate(scene.page("ui=0&" + ABOVE));
        tab.page.waitForCondition(() -> held.size() > 1);
        int bare = scene.png(ABOVE).patch(Rgba::isGreen).area() + Tab.WIDTH * Tab.HEIGHT / 50;

        held.remove(0).resume();
        tab.page.waitForCondition(() -> tab.picture().patch(Rgba::isGreen).area() < bare);
        for (int arrived = 0; arrived < 2; arrived++) {
            held.remove(0).resume();
            tab.nextFrames();
            assertThat(tab.picture().patch(Rgba::isGreen).area()).isLessThan(bare);
        }
        held.forEach(Route::resume);
        tab.page.unroute(TILES);
        tab.await(revision);

        scene.assertShows(tab.picture(), ABOVE);
        tab.await(scene.patch("m", "{'material':{'colorBy':'height'}}"));
        scene.assertShows(tab.picture(), ABOVE);
        assertThat(tab.errors).isEmpty();
    }

    @Test
    void aTileStaysUntilAllThatReplaceItHaveArrivedEitherWay() {
        String view = "eye=1,1,5&target=1,1,0&up=0,1,0";
        LiveScene scene = new LiveScene("quarters");
        place(scene, "quarters", TestTiles.quarters("REPLACE"));
        tab.page.navigate(scene.page("ui=0&" + view));
        tab.await(scene.patch("m", "{'position':[0,0,-40]}"));
        List<Route> held = new ArrayList<>();
        tab.page.route(TILES, held::add);

        long revision = scene.patch("m", "{'position':[0,0,0]}");
        tab.page.waitForCondition(() -> held.size() == 4);
        held.subList(0, 3).forEach(Route::resume);
        tab.nextFrames();
        assertThat(tab.picture().patch(Rgba::isRed).area())
                .isEqualTo(
                        scene.png(view + "&maxErrorPx=100").patch(Rgba::isRed).area());
        held.get(3).resume();
        tab.await(revision);

        scene.assertShows(tab.picture(), view);
        assertThat(tab.picture().patch(Rgba::isRed).area()).isZero();
        assertThat(tab.errors).isEmpty();
    }
}
