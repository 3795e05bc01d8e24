package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static dev.diorama.page.Workspace.RED;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.diorama.model.TestGlb;
import dev.diorama.render.Picture.Rgba;
import dev.diorama.web.EventClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Adding, duplicating, measuring and cutting, and that all of the page is in reach. */
class ToolsIT {
    private static final String CRATE = "{'id':'crate','mesh':{'shape':'box'}," + RED + "}";
    private static final String OUT_OF_REACH = """
            [...document.querySelectorAll(".hud :is(button, input:not([type=checkbox], [type=color]), select, summary, .row)")]
              .filter((control) => control.checkVisibility({visibilityProperty: true}))
              .filter((control) => {
                const {left, right, width, height} = control.getBoundingClientRect();
                const isCut = control.matches("input:not([type])") && control.scrollWidth > control.clientWidth;
                return left < 0 || right > innerWidth || isCut || height < 44 || width < (control.type === "range" ? 80 : 44);
              })
              .map((control) => control.ariaLabel ?? control.textContent)""";

    @Test
    void everyKindIsAddedAndACopyNamesItsOwnNodes() throws Exception {
        try (Workspace ui = new Workspace()) {
            new LiveScene("added").upload("added-pair", TestGlb.textured().bytes());
            LiveScene scene = ui.open("added", """
                    {'id':'rig','position':[0,-9,0],'switch':{'active':'pair'},'children':[
                      {'id':'pair','model':{'asset':'added-pair'}},
                      {'id':'left','joint':{'type':'prismatic'}},
                      {'id':'right','joint':{'type':'prismatic','mimic':{'joint':'left'}}},
                      {'id':'eye','controllers':[{'type':'track','target':'pair'}]}]}""", FRONT);
            for (String kind : List.of(
                    "Box",
                    "Sphere",
                    "Cylinder",
                    "Cone",
                    "Plane",
                    "Group",
                    "Point light",
                    "Spot light",
                    "Sun",
                    "Camera")) {
                ui.button("Add").click();
                ui.button(kind).click();
                ui.awaitSelection(kind.toLowerCase(Locale.ROOT).replace(' ', '-'));
            }
            assertThat(scene.node("camera").at("/camera/orthoHeight").asDouble())
                    .isEqualTo(5);
            ui.awaitNumbers("camera", "/position", 0, 0, 10);
            ui.row("box").click();
            ui.awaitSelection("box");
            ui.enterAndWait("Component mesh", "{\"shape\":\"sphere\",\"radius\":2}");
            assertThat(scene.node("box").get("mesh").toString()).isEqualTo("{\"shape\":\"sphere\",\"radius\":2}");

            scene.patch("pair:2", "{'name':'Edited'}");
            ui.labelled("Search the nodes").fill("rig");
            ui.press("Enter");
            ui.awaitSelection("rig");
            ui.press("Control+d");
            ui.awaitSelection("rig-copy");
            assertThat(scene.node("rig-copy").at("/switch/active").asString()).isEqualTo("pair-copy");
            assertThat(scene.node("eye-copy").at("/controllers/0/target").asString())
                    .isEqualTo("pair-copy");
            assertThat(scene.node("right-copy").at("/joint/mimic/joint").asString())
                    .isEqualTo("left-copy");
            assertThat(scene.node("pair-copy:2").get("name").asString()).isEqualTo("Edited");
            ui.press("Control+z");
            ui.awaitNode("rig-copy", JsonNode::isMissingNode);
        }
    }

    @Test
    void aLargeNodeIsCopiedAsCurl() throws Exception {
        try (Workspace ui = new Workspace()) {
            String positions = "0.123456789,".repeat(29_999) + "0";
            LiveScene scene = ui.open(
                    "large-curl",
                    "{'id':'dust','particles':{'positions':[" + positions + "]}}",
                    FRONT + "&select=dust");
            ui.awaitSelection("dust");
            JsonNode particles = scene.node("dust").get("particles");
            ui.button("Copy as curl").click();
            ui.page.getByText("Copied a command").waitFor();
            scene.patch("dust", "{'particles':null}");

            assertThat(Shell.run(ui.clipboard())).isZero();

            assertThat(scene.node("dust").get("particles")).isEqualTo(particles);
        }
    }

    @Test
    void aHandleTakesAClickTwoClicksMeasureAndASectionCuts() throws Exception {
        try (Workspace ui = new Workspace()) {
            LiveScene scene = ui.open("measured", CRATE, FRONT + "&select=crate");
            ui.page.locator(".gizmo .axis.axis-0").waitFor();
            try (EventClient events = scene.events()) {
                ui.click(40, 0);
                assertThat(events.expect("click").data().get("node").asString()).isEqualTo("crate");
            }

            ui.press("Escape", "Shift+M");
            assertThat(ui.page.locator(".gizmo g")).hasCount(0);
            ui.click(-20.5, -20.5);
            ui.click(9.5, 19.5);
            assertThat(ui.page.locator(".mode span")).hasText("0.5 m (X 0.3, Y 0.4, Z 0)");
            assertThat(ui.page.locator(".measure")).hasText("0.5 m");

            ui.press("z");
            ui.awaitAt(Rgba::isRed, 0, -25);
            keep(ui.page, "measure-and-section");
            ui.labelled("Section axis").selectOption("X");
            ui.enter("Section at", "0.3");
            ui.awaitAt(Rgba::isRed, -10, 0);
            ui.button("Flip").click();
            ui.awaitAt(Rgba::isRed, 40, 0);
            ui.page.waitForURL("**clip=1,0,0,0.3**");
            ui.button("Remove the section").click();
            ui.awaitAt(Rgba::isRed, 0, 0);
        }
    }

    @Test
    void onATabletAndAPhoneAllIsInReachAndNoNumberIsCutOff() {
        try (Workspace ui = new Workspace(
                new Browser.NewPageOptions().setViewportSize(768, 900).setHasTouch(true))) {
            LiveScene scene = ui.open("reach", """
                    {'id':'crate','mesh':{'shape':'box'},'position':[691234.567,12.5,-5334567.891],
                     'controllers':[{'type':'spin','axis':'y','degPerSecond':10}]}""", "select=crate");
            scene.configure("{'clock':{'time':1767225600.25,'speed':0}}");
            assertThat(ui.labelled("Seconds")).hasValue("1767225600.25");
            ui.awaitSelection("crate");
            for (int width : new int[] {768, 360}) {
                ui.page.setViewportSize(width, 900);
                ui.tab.settle();
                keep(ui.page, "touch-" + width);
                assertThat((List<?>) ui.page.evaluate(OUT_OF_REACH)).isEmpty();
            }
        }
    }

    @Test
    void aClockWithNoEndCanBeSlidBackToItsStart() {
        try (Workspace ui = new Workspace()) {
            LiveScene scene = ui.open("endless", """
                    {'particles':{'positions':[0,0,0],'velocities':[0.01,0,0]}}""", FRONT);
            scene.configure("{'clock':{'time':95,'speed':0}}");
            assertThat(ui.labelled("Seconds")).hasValue("95");

            ui.labelled("Scene time").fill("5");

            ui.page.waitForCondition(
                    () -> scene.get("").json().at("/clock/time").asDouble() == 5);
        }
    }

    private static void keep(Page page, String name) {
        page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target", "pictures", name + ".png")));
    }
}
