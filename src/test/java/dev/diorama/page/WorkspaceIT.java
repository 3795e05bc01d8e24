package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static dev.diorama.page.Workspace.GREEN;
import static dev.diorama.page.Workspace.RED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import dev.diorama.render.Picture.Rgba;
import dev.diorama.web.EventClient;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The live view as a whole: its looks, its rest, a phone, and a scene that goes away. */
class WorkspaceIT {
    private static final String CRATE = "{'id':'crate','mesh':{'shape':'box'}," + RED + "}";
    private static final String UNNAMED_CONTROLS = """
        [...document.querySelectorAll("button, input, select, textarea, [role=button], [role=tree]")]
          .filter((control) => !(control.ariaLabel || control.labels?.length || control.matches("button") && control.textContent))
          .map((control) => control.outerHTML)""";

    @Test
    void itHasThemesHelpNamedControlsAndTheServersPng() throws IOException {
        try (Workspace ui = new Workspace(Workspace.OWN_PROFILE)) {
            LiveScene scene = ui.open("comfort", CRATE, FRONT + "&select=crate");
            ui.awaitSelection("crate");
            assertThat((List<?>) ui.page.evaluate(UNNAMED_CONTROLS)).isEmpty();

            assertThat(ui.page.locator(".title")).hasCSS("background-color", "rgb(252, 252, 253)");
            ui.page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
            assertThat(ui.page.locator(".title")).hasCSS("background-color", "rgb(24, 27, 33)");
            ui.press("d", "?");
            assertThat(ui.page.locator("dialog dt:text-is('Undo') + dd")).hasText("Ctrl+Z");
            ui.press("Escape");
            assertThat(ui.page.locator("dialog")).hasCount(0);

            ui.labelled("Name").pressSequentially("hop");
            ui.press("Escape");
            Download png =
                    ui.page.waitForDownload(() -> ui.button("Save as PNG").click());
            assertThat(png.suggestedFilename()).isEqualTo("comfort.png");
            assertThat(Files.readAllBytes(png.path()))
                    .as("no letter that was typed has worked as a shortcut")
                    .isEqualTo(scene.get("/render.png?width=900&height=500&" + FRONT)
                            .bytes());

            ui.page.getByAltText("All scenes").click();
            assertThat(ui.page.locator("html")).hasCSS("background-color", "rgb(245, 246, 248)");
        }
    }

    @Test
    void itRestsWhileNothingChangesAndOutlivesItsScene() {
        try (Workspace ui = new Workspace(Workspace.OWN_PROFILE)) {
            ui.page.clock().install();
            LiveScene scene = ui.open("resting", CRATE, FRONT + "&select=crate");
            ui.awaitSelection("crate");
            ui.page.locator(".silhouette").waitFor();
            ui.page.clock().runFor(2000);
            ui.tab.settle();
            int calls = ui.tab.glCalls("drawElementsInstanced");

            ui.tab.await(scene.post("{'id':'unseen'}"));
            ui.row("unseen").waitFor();
            ui.page.clock().runFor(2000);
            assertThat(ui.tab.glCalls("drawElementsInstanced")).isEqualTo(calls);

            // The page reads again after each write. Here those reads reach the server only after the deletion.
            List<Route> held = new ArrayList<>();
            ui.page.route("**/api/v1/scenes/resting**", held::add);
            ui.tab.await(scene.post("{'id':'last'}"));
            ui.page.clock().runFor(2000);
            ui.page.waitForCondition(() -> !held.isEmpty());
            scene.removeUnder(ui.tab);
            ui.page.waitForResponse(
                    response -> response.status() == 404,
                    () -> List.copyOf(held).forEach(Route::resume));
            ui.page.unrouteAll();
            ui.page.getByText("This scene has been deleted").waitFor();
            assertThat(ui.page.locator(".row, .notice")).hasCount(0);
            assertThat(ui.labelled("Inspector")).isHidden();

            scene.post("{'id':'again','mesh':{'shape':'box'},'position':[1,0,0]," + GREEN + "}");
            ui.awaitAt(Rgba::isGreen, 100, 0);
            ui.row("again").waitFor();
        }
    }

    @Test
    void onAPhoneAllFitsAndASheetLeavesTheNodeInReach() {
        try (Workspace ui = new Workspace(
                new Browser.NewPageOptions().setViewportSize(360, 640).setHasTouch(true))) {
            ui.open("phone", CRATE, FRONT);

            ui.page.touchscreen().tap(150, 350);
            ui.awaitSelection("crate");
            assertThat(ui.page.locator(".toolbar"))
                    .hasJSProperty("scrollWidth", ui.page.locator(".toolbar").evaluate("bar => bar.clientWidth"));
            ui.page.waitForCondition(() -> ui.page.locator(".gizmo .center").boundingBox().y < 200);
            BoundingBox handle = ui.page.locator(".gizmo .center").boundingBox();
            assertThat(ui.tab.picture().patch(Rgba::isRed).y()).isCloseTo(handle.y + handle.height / 2, within(5.0));
            assertThat(ui.labelled("Inspector").boundingBox().y).isGreaterThan(300);

            ui.button("Outliner").tap();
            assertThat(ui.row("crate")).isInViewport();
            assertThat(ui.labelled("Inspector")).isHidden();
        }
    }

    @Test
    void aBareCanvasReportsClicksToo() {
        try (Workspace ui = new Workspace()) {
            LiveScene scene = ui.open("bare", CRATE, FRONT + "&ui=0");
            try (EventClient events = scene.events()) {
                ui.click(0, 0);
                assertThat(events.expect("click").data().get("node").asString()).isEqualTo("crate");
                ui.click(200, 0);
                assertThat(events.expect("click").data().get("node").isNull()).isTrue();
            }
            assertThat(ui.page.locator("body > :visible")).hasCount(1);
        }
    }
}
