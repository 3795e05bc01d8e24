package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static dev.diorama.page.Workspace.GREEN;
import static dev.diorama.page.Workspace.RED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import dev.diorama.render.Picture.Rgba;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A robot's joints and roles in the live view. */
class RobotPanelIT {
    private static final String ROBOT = """
            [{'id':'base','link':true,'children':[
              {'id':'carriage','joint':{'type':'prismatic','name':'<b>lift</b>','axis':[0,1,0],'min':-1,'max':1},'children':[
                {'id':'cover','mesh':{'shape':'box','size':0.4},%s},
                {'id':'wrist','joint':{'type':'continuous','axis':[0,0,1]}}]},
              {'id':'weight','joint':{'type':'prismatic','axis':[0,1,0],'mimic':{'joint':'<b>lift</b>','multiplier':-1}}}]},
             {'id':'other','joint':{'type':'revolute','axis':[0,0,1],'min':0,'max':1}},{'id':'crate'}]""".formatted(RED);
    private static final String LIFT = "<b>lift</b>";

    @AutoClose
    private final Workspace ui = new Workspace();

    private final Page page = ui.page;

    @Test
    void anyPartOfARobotShowsAllItsJointsAsOthersSetThem() {
        LiveScene scene = ui.open("robot-read", ROBOT, FRONT + "&select=cover");
        long atRest = scene.get("").revision();
        assertThat(page.locator(".joint .name")).hasText(new String[] {LIFT, "wrist", "weight follows " + LIFT});
        assertThat(slider(LIFT)).hasAttribute("min", "-1");
        assertThat(slider("weight")).isDisabled();

        scene.post("/joints", "{'under':'base','values':{'" + LIFT + "':1.5,'wrist':7}}");
        assertThat(ui.labelled(LIFT + " in m")).hasValue("1.5");
        assertThat(ui.labelled(LIFT + " in m")).hasAttribute("title", "Past the joint's limit");
        assertThat(ui.labelled("weight in m")).hasText("-1.5");
        assertThat(slider("wrist")).hasValue(Pattern.compile("^0.7168"));
        page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target", "pictures", "joints.png")));

        ui.row("other").click();
        assertThat(page.locator(".joint .name")).hasText(new String[] {"other"});
        ui.row("crate").click();
        assertThat(page.getByText("Joints")).isHidden();

        ui.visit(FRONT + "&select=base&revision=" + atRest);
        assertThat(ui.labelled(LIFT + " in m")).hasText("0");
        assertThat(slider(LIFT)).isDisabled();
        ui.button("Back to live").click();
        assertThat(slider(LIFT)).isEnabled();
        assertThat(ui.labelled(LIFT + " in m")).hasValue("1.5");
    }

    @Test
    void aPlacedRobotIsSetFromItsPlacingNodeAndFromEachLink() {
        new LiveScene("robot-placed").upload("slide", """
                <robot name="slide"><link name="rail"/>
                  <link name="sled"><visual><geometry><box size="0.4 0.4 0.4"/></geometry></visual></link>
                  <link name="tail"/>
                  <joint name="travel" type="prismatic"><parent link="rail"/><child link="sled"/><axis xyz="1 0 0"/>
                    <limit lower="-1" upper="0.5" effort="1" velocity="1"/></joint>
                  <joint name="wag" type="continuous"><parent link="rail"/><child link="tail"/></joint>
                </robot>""".getBytes(UTF_8));
        ui.open(
                "robot-placed",
                "[{'id':'a','model':{'asset':'slide'}},{'id':'b','model':{'asset':'slide'}}]",
                FRONT + "&select=b");
        slider("travel").press("End");
        ui.awaitNumbers("b:sled", "/world/position", 0.5, 0, 0);

        ui.visit(FRONT + "&select=a:tail");
        assertThat(page.locator(".joint")).hasCount(2);
        ui.enter("travel in m", "-1");
        ui.awaitNumbers("a:sled", "/world/position", -1, 0, 0);
        ui.awaitNumbers("b:sled", "/world/position", 0.5, 0, 0);
    }

    @Test
    void aDragShowsAsItGoesAndIsUndoneAsOneEdit() {
        LiveScene scene = ui.open("robot-write", ROBOT, FRONT + "&select=base");
        ui.enter(LIFT + " in m", "-0.5");
        ui.awaitAt(Rgba::isRed, 0, -50);

        BoundingBox track = slider(LIFT).boundingBox();
        page.mouse().move(track.x + track.width / 2, track.y + track.height / 2);
        page.mouse().down();
        ui.awaitNode("carriage", node -> node.at("/joint/value").asDouble() > -0.2);
        page.mouse().move(track.x + track.width + 20, track.y + track.height / 2);
        ui.awaitAt(Rgba::isRed, 0, 100);
        page.mouse().up();
        assertThat(ui.labelled("weight in m")).hasText("-1");
        assertThat(scene.get("/revisions?limit=1")
                        .json()
                        .at("/items/0/posesOnly")
                        .asBoolean())
                .isTrue();

        scene.post("/joints", "{'under':'base','values':{'wrist':2}}");
        ui.press("Control+z");
        assertThat(slider(LIFT)).hasValue("-0.5");
        ui.press("Control+z");
        assertThat(slider(LIFT)).hasValue("0");
        assertThat(slider("wrist")).hasValue("2");
        ui.press("Control+Shift+z");
        ui.awaitAt(Rgba::isRed, 0, -50);

        slider(LIFT).press("Home");
        ui.awaitAt(Rgba::isRed, 0, -100);
    }

    @Test
    void aRoleIsEditedAndCollisionGeometryIsShownOnRequest() {
        ui.open(
                "robot-roles",
                "[{'id':'hull','mesh':{'shape':'box'}," + RED + "},{'mesh':{'shape':'box'},'position':[0,-2,0]," + GREEN
                        + "}]",
                FRONT + "&select=hull");
        ui.labelled("Hollow").click();
        ui.awaitNode("hull", node -> node.path("hollow").asBoolean(false));
        ui.labelled("Role").selectOption("collision");
        page.waitForCondition(() -> ui.canvas().patch(Rgba::isRed).area() == 0);

        ui.button("View").click();
        ui.button("Collision geometry").click();
        ui.awaitAt(Rgba::isRed, 0, 0);
        assertThat(page).hasURL(Pattern.compile("show=collision"));
        ui.button("Select nothing").click();
        ui.click(20, 20);
        ui.awaitSelection("hull");

        ui.press("Control+z", "Control+z");
        ui.awaitNode("hull", node -> !node.has("role") && !node.has("hollow"));
        assertThat(ui.labelled("Role")).hasValue("");
        ui.visit(FRONT + "&show=collision");
        ui.press("k");
        page.waitForCondition(() -> !ui.tab.lastView().has("show"));
    }

    private Locator slider(String joint) {
        return page.getByRole(
                AriaRole.SLIDER, new Page.GetByRoleOptions().setName(joint).setExact(true));
    }
}
