package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static dev.diorama.page.Workspace.GREEN;
import static dev.diorama.page.Workspace.RED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Page;
import dev.diorama.render.Picture;
import dev.diorama.render.Picture.Rgba;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The ways to place the camera that need the panels, and the address that shares the result. */
class NavigationIT {
    @AutoClose
    private final Workspace ui = new Workspace();

    private final Page page = ui.page;

    private static final String BOXES = "[{'id':'red','mesh':{'shape':'box'},'position':[1,0,0]," + RED
            + "},{'id':'green','mesh':{'shape':'box'},'position':[-1,1,2]," + GREEN + "}]";

    @Test
    void namedViewsAndTheGridGoByTheUpAxisAndALinkShowsTheSame() {
        new LiveScene("views").configure("{'up':'z'}");
        ui.open("views", BOXES, "eye=6,-8,0&target=0,0,0&orthoHeight=5");

        ui.press("1");
        ui.awaitView("eye", 0, -10, 0);
        ui.awaitAt(Rgba::isGreen, -100, 200);
        ui.press("3");
        ui.awaitView("eye", 10, 0, 0);
        ui.button("View").click();
        ui.button("Top view").click();
        ui.awaitView("eye", 0, 0, 10);
        ui.awaitAt(Rgba::isGreen, -100, 100);

        assertThat(page.locator(".scale")).hasText("grid 1 m");
        assertThat(hasLineTwoMetresLeft()).isTrue();
        ui.press("g");
        page.waitForCondition(() -> !hasLineTwoMetresLeft());

        ui.button("Look from −X").click();
        ui.awaitView("eye", -10, 0, 0);
        ui.row("green").click();
        ui.press("f");
        ui.awaitView("target", -1, 1, 2);
        ui.press("a");
        ui.awaitView("target", 0, 0.5, 1);
        ui.press("o", "g", "ArrowLeft");
        ui.tab.settle();

        ui.button("More").click();
        ui.button("Copy a link to this view").click();
        page.getByText("Copied the link.").waitFor();
        Picture shared = ui.canvas();
        page.navigate(ui.clipboard());
        ui.awaitSelection("green");
        ui.tab.settle();
        assertThat(ui.canvas().psnr(shared)).isGreaterThan(45);
    }

    @Test
    void theCameraFollowsANodeOrLooksThroughOne() {
        LiveScene scene = ui.open("riding", BOXES, FRONT + "&select=red");
        scene.post("{'id':'eye','camera':{'orthoHeight':5},'position':[-2,1,9]}");

        ui.button("Follow").click();
        ui.awaitAt(Rgba::isRed, 0, 0);
        scene.patch("red", "{'position':[50000,0,0]}");
        ui.awaitView("target", 50000, 0, 0);
        ui.awaitAt(Rgba::isRed, 0, 0);
        assertThat(page).hasURL(Pattern.compile("follow=red"));

        ui.row("eye").click();
        ui.button("Look through").click();
        ui.awaitAt(Rgba::isGreen, 100, 0);
        scene.patch("eye", "{'position':[-1,2,9]}");
        ui.awaitAt(Rgba::isGreen, 0, -100);
        assertThat(page).hasURL(Pattern.compile("\\?camera=eye&antialias=false&select=eye$"));
    }

    /** Every answer comes a whole step late, as on a slow network, and each step is a fifth of the window. */
    @Test
    void whatAMoveUncoversHasBeenSentAlready() {
        page.addInitScript("""
            const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
            Object.defineProperty(WebSocket.prototype, "onmessage", { set(take) {
              set.call(this, (event) => window.late ? late.push(() => take(event)) : take(event));
            } });""");
        String tiles = IntStream.range(0, 200)
                .mapToObj(i -> "{'mesh':{'shape':'box','size':[0.25,9,0.1]},'position':[" + (i / 4.0 - 10) + ",0,0]}")
                .collect(joining(","));
        ui.open("holes", "{'position':[0,0,0.1]," + RED + ",'children':[" + tiles + "]}", FRONT);
        page.waitForCondition(() -> ui.tab.lastView().get("orthoHeight").asDouble() > 5);
        ui.tab.settle();
        page.evaluate("window.late = []");

        for (int step = 1; step <= 4; step++) {
            int sent = ui.tab.views.size();
            page.keyboard().down("Shift");
            ui.drag(90, 0, -90, 0);
            page.waitForCondition(() -> ui.tab.views.size() > sent);
            ui.tab.nextFrames();
            assertThat(ui.canvas().patch(pixel -> !pixel.isRed()).area())
                    .as("holes in step %d", step)
                    .isZero();
            page.waitForFunction("late.length > 0");
            page.evaluate("late.splice(0).forEach(deliver => deliver())");
        }
        assertThat(ui.tab.lastView().at("/eye/0").asDouble()).isCloseTo(7.2, within(1e-6));
    }

    private boolean hasLineTwoMetresLeft() {
        Picture picture = ui.canvas();
        Rgba background = picture.at(Workspace.MIDDLE_X - 250, 330);
        return IntStream.of(201, 200)
                .anyMatch(left -> !picture.at(Workspace.MIDDLE_X - left, 330).equals(background));
    }
}
