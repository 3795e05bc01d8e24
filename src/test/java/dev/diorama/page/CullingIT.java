package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static dev.diorama.page.Workspace.GREEN;
import static dev.diorama.page.Workspace.RED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.diorama.render.Picture.Rgba;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the live view shows of culling, and the detail that it gives up to stay quick. */
class CullingIT {
    @AutoClose
    private final Workspace ui = new Workspace();

    private final Page page = ui.page;

    @Test
    void thePanelCountsEachStageAndAFrozenViewIsSeenFromOutside() {
        LiveScene scene = ui.open("stages", """
            [{'id':'wall','mesh':{'shape':'box','size':[4,4,0.2]},%s},
             {'id':'behind','mesh':{'shape':'box'},'position':[0,0,-3]},
             {'id':'speck','mesh':{'shape':'box','size':0.001},'position':[0,0,1]},
             {'id':'aside','mesh':{'shape':'box'},'position':[-6,0,0],%s}]""".formatted(RED, GREEN), FRONT + "&minSizePx=2");

        ui.press("g", "s");
        assertThat(figure("Frustum")).hasText("1");
        assertThat(figure("Size")).hasText("1");
        assertThat(figure("Items drawn")).hasText("2");
        ui.button("Occlusion").click();
        assertThat(figure("Occlusion")).hasText("1");
        assertThat(figure("Items drawn")).hasText("1");
        assertThat(figure("Triangles")).hasText("12");
        assertThat(figure("Draw calls")).hasText("1");
        assertThat(figure("Nodes visited")).hasText(Pattern.compile("^[1-9]"));
        assertThat(figure("Frame time")).hasText(Pattern.compile("\\d ms"));
        assertThat(figure("Bytes a second")).hasText("0");
        page.waitForCondition(() -> scene.patch("wall", "{'translateBy':[0,0,1e-6]}") > 0
                && !figure("Bytes a second").textContent().equals("0"));

        JsonNode frozen = ui.tab.lastView();
        ui.button("Freeze the view").click();
        page.waitForCondition(() ->
                ui.canvas().patch(pixel -> pixel.isNear(92, 173, 255, 255, 6)).area() > 200);
        ui.press("ArrowLeft", "-");
        ui.tab.settle();
        assertThat(ui.tab.lastView()).isEqualTo(frozen);
        assertThat(ui.canvas().patch(Rgba::isGreen).area())
                .as("what was culled")
                .isZero();

        ui.button("Draw bounds").click();
        page.waitForCondition(() ->
                ui.canvas().patch(pixel -> pixel.isNear(222, 96, 89, 255, 20)).area() > 50);

        ui.button("Stop").click();
        ui.awaitAt(Rgba::isRed, 0, 0);
    }

    @Test
    void aBudgetSaysThatItCuts() {
        ui.open(
                "budget",
                "[{'mesh':{'shape':'box'}},{'mesh':{'shape':'box','size':0.1},'position':[1,0,0]}]",
                FRONT + "&maxItems=1");

        assertThat(page.locator(".count")).hasText("1 item drawn · 1 over budget");
        ui.press("s");
        assertThat(figure("Budget")).hasText("1");
        ui.labelled("Culling").locator("select").selectOption("1000");
        assertThat(page.locator(".count")).hasText("2 items drawn");
    }

    @Test
    void meshesComeCoarseFirstAndDetailIsGivenUpOnlyDuringAMove() {
        LiveScene scene = new LiveScene("haste");
        scene.putMesh("dome", dome());
        scene.post("{'mesh':{'id':'dome'},'scale':0.3}");
        scene.get("/draw-list?maxErrorPx=1&" + FRONT).ok();
        ui.open("haste", "{'mesh':{'shape':'box','size':0.001},'position':[1,0,0]}", FRONT);

        assertThat(ui.tab.requests.stream()
                        .filter(url -> url.contains("/meshes/"))
                        .map(url -> url.contains("~")))
                .as("whether each mesh that was fetched is a simplified one")
                .endsWith(false)
                .contains(true);
        ui.press("s");
        assertThat(figure("Triangles")).hasText("3,212");

        page.waitForCondition(() -> {
            ui.press("ArrowLeft", "ArrowRight");
            String figures = (String) page.evaluate("document.querySelector('.culling').textContent");
            return figures.contains("Size1") && figures.contains("Simplified1");
        });
        ui.tab.settle();
        assertThat(figure("Triangles")).hasText("3,212");
        assertThat(ui.tab.lastView().propertyNames()).doesNotContain("maxErrorPx", "minSizePx");
    }

    /** The page's clock is made to run fast, so that every picture seems slow whatever the machine. */
    @Test
    void aSlowDeviceGetsFewerItemsDuringAMove() {
        page.addInitScript("let seeming = 0; performance.now = () => (seeming += 100)");
        String specks = IntStream.range(0, 2500)
                .mapToObj(i -> "{'mesh':{'shape':'box','size':0.04},'position':[%s,%s,0]}"
                        .formatted(i % 50 * 0.05, Math.floorDiv(i, 50) * 0.05))
                .collect(joining(",", "[", "]"));
        ui.open("slow-device", specks, FRONT + "&ui=0");
        page.evaluate("""
        async () => {
          for (let i = 0; i < 4; i++) {
            dispatchEvent(new KeyboardEvent("keydown", { key: i % 2 ? "+" : "-" }));
            await new Promise(requestAnimationFrame);
          }
        }""");
        ui.tab.settle();

        assertThat(ui.tab.views.stream().map(view -> view.path("maxItems").asInt(0)))
                .contains(2000)
                .endsWith(0);
    }

    private Locator figure(String name) {
        return page.locator(".culling dt:text-is('" + name + "') + dd");
    }

    /** 3,200 triangles. */
    private static String dome() {
        String positions = IntStream.range(0, 41 * 41)
                .mapToObj(i -> {
                    double x = i % 41 / 20.0 - 1;
                    double y = Math.floorDiv(i, 41) / 20.0 - 1;
                    return x + "," + y + "," + Math.cos(x) * Math.cos(y);
                })
                .collect(joining(","));
        String indices = IntStream.range(0, 40 * 41)
                .filter(i -> i % 41 < 40)
                .flatMap(i -> IntStream.of(i, i + 1, i + 42, i, i + 42, i + 41))
                .mapToObj(Integer::toString)
                .collect(joining(","));
        return "{'positions':[" + positions + "],'indices':[" + indices + "]}";
    }
}
