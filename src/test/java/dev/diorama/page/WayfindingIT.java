package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.diorama.render.Picture.Rgba;
import dev.diorama.web.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The walkable surface, and the path between two clicked points, in the live view. */
class WayfindingIT {
    @AutoClose
    private final Workspace ui = new Workspace();

    private final Page page = ui.page;

    @Test
    void bothFollowTheSceneAsItChanges() {
        // From above, at 50 pixels to the metre.
        LiveScene scene = ui.open("wayfinding", """
            [{'id':'floor','mesh':{'shape':'plane','size':[7,6]},'material':{'color':'#404040','unlit':true}},
             {'id':'wall','mesh':{'shape':'box','size':[0.2,1,4]},'position':[0,0.5,1]}]""", "eye=0,10,0&target=0,0,0&up=0,0,-1&orthoHeight=10");

        ui.press("g", "m");
        page.waitForCondition(() -> area(WayfindingIT::isSurface) > 60_000);
        int whole = area(WayfindingIT::isSurface);
        page.waitForURL(Pattern.compile("show=navmesh"));

        ui.press("n");
        ui.click(-100, 0);
        ui.awaitAt(WayfindingIT::isOrange, -100, 0);
        ui.click(100, 0);
        assertThat(page.locator(".notices")).containsText(Pattern.compile("The path is 4\\.9\\d m long"));
        page.waitForCondition(() -> ui.canvas().patch(WayfindingIT::isOrange).y() < Workspace.MIDDLE_Y - 20);
        assertThat(page.url()).doesNotContain("select");

        scene.patch("wall", "{'scale':[1,1,3]}");
        page.waitForCondition(() -> area(WayfindingIT::isRed) > 500 && area(WayfindingIT::isOrange) == 0);
        ui.press("Escape");
        page.waitForCondition(() -> area(WayfindingIT::isRed) == 0 && area(WayfindingIT::isSurface) < whole - 2000);

        ui.press("k");
        page.waitForURL(Pattern.compile("show=navmesh,collision"));
        page.reload();
        page.waitForCondition(() -> area(WayfindingIT::isSurface) > 60_000);
        ui.press("m");
        page.waitForCondition(() -> area(WayfindingIT::isSurface) == 0);
    }

    @Test
    void theFirstClickIsTheStartEvenIfItIsAnsweredLast() {
        ui.open(
                "wayfinding-order",
                "{'mesh':{'shape':'plane','size':[7,6]}}",
                "eye=0,10,0&target=0,0,0&up=0,0,-1&orthoHeight=10");
        List<Route> picks = new ArrayList<>();
        page.route("**/pick?*", picks::add);

        ui.press("n");
        ui.click(-100, 0);
        ui.click(100, 0);
        page.waitForCondition(() -> picks.size() == 2);
        page.waitForResponse("**/pick?*", picks.get(1)::resume).finished();
        JsonNode trip = Answer.parse(
                page.waitForRequest("**/path*", picks.get(0)::resume).postData());

        assertThat(trip.at("/from/0").asDouble()).isLessThan(trip.at("/to/0").asDouble());
    }

    private int area(Predicate<Rgba> colour) {
        return ui.canvas().patch(colour).area();
    }

    private static boolean isSurface(Rgba pixel) {
        return pixel.blue() > pixel.red() + 80;
    }

    private static boolean isOrange(Rgba pixel) {
        return pixel.isNear(255, 153, 0, 255, 6);
    }

    private static boolean isRed(Rgba pixel) {
        return pixel.isNear(255, 51, 51, 255, 6);
    }
}
