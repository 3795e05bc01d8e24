package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static dev.diorama.page.Workspace.RED;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.SelectOption;
import dev.diorama.render.Picture.Rgba;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The scene's clock and its history, from the live view. */
class TimeIT {
    @AutoClose
    private final Workspace ui = new Workspace();

    private final Page page = ui.page;

    @Test
    void theClockIsSoughtPlayedAndPaused() {
        new LiveScene("clock").configure("{'clock':{'time':0,'speed':0}}");
        LiveScene scene = ui.open("clock", """
            {'mesh':{'shape':'box'},%s,'controllers':[
              {'type':'keyframes','path':'position','times':[0,20],'values':[[0,0,0],[2,0,0]],'repeat':'cycle'}]}""".formatted(RED), FRONT);

        assertThat(ui.labelled("Scene time")).hasAttribute("max", "20");
        ui.labelled("Scene time").fill("10");
        ui.awaitAt(Rgba::isRed, 100, 0);
        page.waitForCondition(() -> clock(scene, "time") == 10);
        ui.enter("Seconds", "45");
        ui.awaitAt(Rgba::isRed, 50, 0);

        ui.labelled("Speed").selectOption("2");
        ui.button("Play").click();
        assertThat(ui.labelled("Seconds")).not().hasValue("45");
        assertThat(clock(scene, "speed")).isEqualTo(2);
        ui.press("Space");
        ui.button("Play").waitFor();
        assertThat(clock(scene, "speed")).isZero();
        ui.awaitAt(Rgba::isRed, 10 * (20 - Math.abs(clock(scene, "time") % 40 - 20)), 0);
    }

    @Test
    void theSliderVisitsThePastWithoutEditingAndRestoresIt() {
        LiveScene scene =
                ui.open("past", "{'id':'crate','mesh':{'shape':'box'},'position':[-1,0,0]," + RED + "}", FRONT);
        long first = scene.get("").revision();
        scene.patch("crate", "{'position':[0,1,0]}");
        scene.post("{'id':'newer'}");

        ui.row("crate").click();
        ui.button("History").click();
        assertThat(ui.labelled("Revision")).hasAttribute("max", "2");
        ui.labelled("Revision").fill("0");
        ui.awaitAt(Rgba::isRed, -100, 0);
        assertThat(page.locator(".connection")).hasText("History");
        assertThat(ui.labelled("Position X")).hasText("-1");
        assertThat(page.locator(".row")).hasCount(1);
        assertThat(page.locator(".inspector input, .gizmo g")).hasCount(0);
        assertThat(page).hasURL(Pattern.compile("revision=" + first));

        scene.patch("crate", "{'position':[1,1,0]}");
        ui.button("Back to live").click();
        ui.awaitAt(Rgba::isRed, 100, 100);

        assertThat(ui.labelled("Revision")).hasAttribute("max", "3");
        ui.labelled("Revision").fill("0");
        ui.button("Restore").click();
        page.locator("dialog .primary").click();
        ui.awaitNumbers("crate", "/position", -1, 0, 0);
        assertThat(page.locator(".connection")).hasText("Live");
    }

    @Test
    void theSeekBarShowsTheSpanThatIsSetEvenWithNothingAnimated() {
        LiveScene scene = ui.open("span", "{'mesh':{'shape':'box'}}", FRONT);
        assertThat(ui.labelled("Scene time")).isHidden();
        scene.configure("{'clock':{'start':100,'end':100.5,'time':100.25,'speed':0}}");
        assertThat(ui.labelled("Scene time")).hasAttribute("min", "100");
        assertThat(ui.labelled("Scene time")).hasAttribute("max", "100.5");
        assertThat(ui.labelled("Scene time")).hasValue("100.25");
        assertThat(ui.labelled("Scene time")).isVisible();
    }

    @Test
    void aRunIsScrubbedByTheWallClock() {
        LiveScene scene = new LiveScene("run");
        List<Instant> times = new ArrayList<>();
        for (int x = -1; x <= 1; x++) {
            scene.post("/batch", """
                    {'ops':[{'op':'putMesh','id':'scan','mesh':{'mode':'points','positions':[%d,0,0]}},
                     {'op':'put','id':'lidar','node':{'mesh':{'id':'scan'},'position':[0,%1$d,0],'material':{'color':'#ff0000','pointSize':10}}}]}""".formatted(x));
            Instant committed = Instant.parse(scene.get("/revisions?limit=1")
                    .json()
                    .at("/items/0/committedAt")
                    .asString());
            times.add(committed);
            page.waitForCondition(() -> Instant.now().isAfter(committed.plusMillis(10)));
        }
        ui.scene = scene;
        ui.visit(FRONT + "&select=lidar");
        ui.button("History").click();
        ui.labelled("Scale of the history").selectOption(new SelectOption().setLabel("1 hour"));

        ui.labelled("Time of day")
                .fill(Double.toString(
                        (Duration.between(times.get(0), times.get(1)).toMillis() + 5) / 1000.0));
        ui.awaitAt(Rgba::isRed, 0, 0);
        assertThat(page.locator(".connection")).hasText("History");
        assertThat(ui.labelled("Position Y")).hasText("0");
        ui.labelled("Time of day").press("Home");
        ui.awaitAt(Rgba::isRed, -100, -100);
        assertThat(page)
                .hasURL(Pattern.compile("at=.*" + times.get(0).toString().replaceAll(".*:|Z", "")));

        page.reload();
        ui.awaitAt(Rgba::isRed, -100, -100);
        assertThat(ui.labelled("Position Y")).hasText("-1");
        assertThat(ui.labelled("Instant")).isEnabled();
        page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target", "pictures", "scrubbing.png")));
        // The field drops the trailing zeros of what it is given.
        ui.labelled("Instant")
                .evaluate(
                        "(field, text) => { field.value = text; field.dispatchEvent(new Event('change')); }",
                        LocalDateTime.ofInstant(times.get(1), ZoneId.systemDefault())
                                .toString());
        ui.awaitAt(Rgba::isRed, 0, 0);
        ui.button("Back to live").click();
        ui.awaitAt(Rgba::isRed, 100, 100);
    }

    private static double clock(LiveScene scene, String field) {
        return scene.get("").json().at("/clock/" + field).asDouble();
    }
}
