package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static dev.diorama.page.Workspace.RED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.WaitForSelectorState;
import dev.diorama.model.TestGlb;
import dev.diorama.render.Picture.Rgba;
import dev.diorama.web.Answer;
import dev.diorama.web.EventClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Selecting and changing nodes in the live view, and what a listening program hears of it. */
class EditingIT {
    @AutoClose
    private final Workspace ui = new Workspace();

    private final Page page = ui.page;

    @Test
    void aClickSelectsOutlinesAndIsReportedAndTheInspectorEdits() throws Exception {
        LiveScene scene = ui.open("inspected", """
            {'id':'cart','position':[0,1,0],'children':[
              {'id':'crate','mesh':{'shape':'box'},'position':[0,-1,0],'data':{'old':1},%s}]}""".formatted(RED), FRONT);
        try (EventClient events = scene.events()) {
            ui.click(-30, -20);
            JsonNode click = events.expect("click").data();
            assertThat(click.get("node").asString()).isEqualTo("crate");
            assertThat(Answer.numbers(click.get("point")))
                    .containsExactly(new double[] {-0.3, -0.2, 0.5}, within(0.01));
            assertThat(Answer.numbers(click.get("normal"))).containsExactly(new double[] {0, 0, 1}, within(1e-9));
        }
        ui.awaitSelection("crate");
        assertThat(ui.row("crate")).hasAttribute("aria-selected", "true");
        page.waitForCondition(() -> ui.tab
                .picture()
                .at(Workspace.MIDDLE_X - 51, Workspace.MIDDLE_Y + 20)
                .isNear(255, 167, 38, 255, 8));

        ui.enter("Position X", "0,5");
        ui.enter("Scale Z", "2");
        ui.enter("Colour", "#00ff00");
        ui.awaitAt(Rgba::isGreen, 50, 0);
        assertThat(ui.labelled("World matrix").locator("span"))
                .hasText("1 0 0 0.5 0 1 0 0 0 0 2 0 0 0 0 1".split(" ", -1));
        assertThat(ui.labelled("Bounds max").locator("span")).hasText(new String[] {"1", "0.5", "1"});

        scene.patch("crate", "{'eulerDeg':[10,-120,30]}");
        assertThat(ui.labelled("Rotation Y")).hasValue("-120");
        ui.enter("Rotation X", "-75");
        ui.labelled("Data").fill("{\"serial\": 9007199254740993, \"it's\": null}");
        scene.patch("crate", "{'name':'Meanwhile'}");
        assertThat(ui.labelled("Name")).hasValue("Meanwhile");
        ui.labelled("Data").blur();
        ui.awaitNode(
                "crate", crate -> crate.path("data").toString().equals("{\"serial\":9007199254740993,\"it's\":null}"));
        assertThat(ui.labelled("Rotation X")).hasValue("-75");
        assertThat(ui.labelled("Rotation Z")).hasValue("30");

        ui.enter("Position Y", "high");
        assertThat(page.locator(".notice[role=alert]")).hasText("Position Y must be a number.");
        ui.labelled("Position Y").press("Escape");

        JsonNode edited = scene.node("crate");
        assertThat(ui.labelled("Data")).hasValue(Pattern.compile("serial\": 9007199254740993,\n"));
        ui.button("Copy as curl").click();
        page.getByText("Copied a command").waitFor();
        String curl = ui.clipboard();

        ui.press("Control+z", "Control+z", "Control+z", "Control+z", "Control+z");
        ui.awaitNumbers("crate", "/position", 0, -1, 0);
        JsonNode undone = scene.node("crate");
        assertThat(undone.get("data").toString()).isEqualTo("{\"old\":1}");
        assertThat(undone.at("/material/color").asString()).isEqualTo("#ff0000");
        assertThat(undone.get("name").asString()).as("what somebody else wrote").isEqualTo("Meanwhile");

        assertThat(Shell.run(curl)).isZero();
        for (String field : List.of("position", "scale", "material", "data", "parent")) {
            assertThat(scene.node("crate").get(field)).isEqualTo(edited.get(field));
        }
        ui.click(-150, 150);
        assertThat(ui.labelled("Inspector")).isHidden();
    }

    @Test
    void gizmosMoveTurnAndScaleUnderATurnedParent() {
        LiveScene scene = ui.open("dragged", """
            {'id':'arm','eulerDeg':[0,0,90],'scale':2,'children':[{'id':'hand','mesh':{'shape':'box','size':0.2}}]}""", FRONT + "&select=hand");
        page.locator(".gizmo .axis.axis-0").waitFor();

        try (EventClient events = scene.events()) {
            ui.drag(60, 0, 110, 30);
            List<JsonNode> drags = new ArrayList<>();
            while (drags.isEmpty()
                    || !drags.get(drags.size() - 1).get("phase").asString().equals("end")) {
                EventClient.Event event = events.next();
                if (event.name().equals("drag")) {
                    drags.add(event.data());
                }
            }
            assertThat(drags.stream().map(drag -> drag.get("phase").asString()).distinct())
                    .containsExactly("start", "move", "end");
            assertThat(Answer.numbers(drags.get(drags.size() - 1).get("position")))
                    .containsExactly(new double[] {0, -0.25, 0}, within(1e-9));
        }
        ui.awaitNumbers("hand", "/world/position", 0.5, 0, 0);
        ui.press("Control+z");
        ui.awaitNumbers("hand", "/world/position", 0, 0, 0);
        ui.tab.await(scene.get("").revision());

        ui.pull(0, 60, 0, 120);
        ui.awaitNumbers("hand", "/world/position", 0, 0.6, 0);
        ui.press("Escape");
        page.mouse().up();
        ui.awaitNumbers("hand", "/world/position", 0, 0, 0);
        ui.tab.await(scene.get("").revision());

        ui.button("Scale").click();
        page.locator(".gizmo .plane").waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.DETACHED));
        ui.drag(0, 60, 0, 90);
        ui.awaitNumbers("hand", "/scale", 1.5, 1, 1);

        ui.button("Rotate").click();
        page.locator(".gizmo .ring.axis-2").waitFor();
        ui.drag(59, 59, -59, 59);
        ui.awaitNumbers("hand", "/rotation", 0, 0, Math.sqrt(0.5), Math.sqrt(0.5));
    }

    @Test
    void undoByKeyWaitsForAnEditThatIsStillUnderWay() {
        ui.open("hasty", "{'id':'box','mesh':{'shape':'box','size':0.2}}", FRONT + "&select=box");
        page.locator(".gizmo .axis.axis-0").waitFor();
        List<Route> held = new ArrayList<>();
        page.route("**/events", route -> {
            if (String.valueOf(route.request().postData()).contains("\"end\"")) {
                held.add(route);
            } else {
                route.resume();
            }
        });
        ui.drag(60, 0, 110, 0);
        page.waitForCondition(() -> !held.isEmpty());
        ui.awaitNumbers("box", "/position", 0.5, 0, 0);

        ui.press("Control+z");
        held.get(0).resume();
        assertThat(page.locator(".notice")).hasText("Undid the position of box.");
        ui.awaitNumbers("box", "/position", 0, 0, 0);
    }

    @Test
    void aDeletedSubtreeComesBackWithItsModelsEditsAndItsOrder() {
        new LiveScene("deleted").upload("deleted-pair", TestGlb.textured().bytes());
        LiveScene scene = ui.open("deleted", """
            {'id':'site','lod':{'distances':[50]},'children':[
              {'id':'pair','model':{'asset':'deleted-pair'},'position':[0,-1,0],'tags':['a'],'children':[
                {'id':'choice','switch':{'active':'b'},'children':[{'id':'a'},{'id':'b'}]}]},
              {'id':'later'}]}""", FRONT);
        scene.patch("pair:2", "{'scale':0.5}");
        scene.post("{'id':'rider','parent':'pair:1','controllers':[{'type':'track','target':'b'}]}");
        Set<JsonNode> before = allNodes(scene);

        ui.click(-100, 0);
        ui.awaitSelection("pair");
        ui.click(-100, 0);
        ui.awaitSelection("pair:1");
        assertThat(ui.button("Delete")).isDisabled();

        ui.row("pair").click();
        ui.awaitSelection("pair");
        ui.press("Delete");
        assertThat(ui.labelled("Inspector")).isHidden();
        assertThat(scene.get("/nodes").each("id")).containsExactly("site", "later");

        ui.button("Undo").click();
        page.getByText("Undid the deletion of pair.").waitFor();
        assertThat(allNodes(scene)).isEqualTo(before);

        ui.button("Redo").click();
        ui.awaitNode("rider", JsonNode::isMissingNode);
    }

    @Test
    void markupInANodeStaysTextEverywhere() {
        String id = "<img src=x onerror=alert(1)>";
        ui.open("markup", """
            {'id':'%s','name':'%s','tags':['%s'],'data':'%s','label':{'text':'%s'},'camera':{},'position':[0,0,4],
             'children':[{'id':'seen','mesh':{'shape':'box'},'position':[0,0,-4]}]}""".replace("%s", id), FRONT);

        ui.labelled("Search the nodes").fill("<img");
        ui.row(id).click();
        ui.awaitSelection(id);
        assertThat(ui.row(id)).containsText(id);
        assertThat(page.locator(".inspector h2")).hasText(id);
        assertThat(ui.labelled("Tags")).hasValue(id);
        page.locator("summary:text-is('Label')").click();
        assertThat(ui.labelled("Label")).hasValue(id);
        ui.enter("Label", id + "倉庫");
        ui.awaitNode(id, node -> node.at("/label/text").asString().equals(id + "倉庫"));
        ui.button("Follow").click();
        assertThat(page.locator(".mode")).containsText("Following " + id);
        ui.button("View").click();
        ui.button("Through " + id).click();
        assertThat(page.locator(".mode")).containsText("Looking through " + id);
        ui.button("Stop").click();
        ui.button("Delete").click();
        assertThat(page.locator(".notice")).hasText("Deleted " + id + ".");

        assertThat(page.locator("img[src=x]")).hasCount(0);
    }

    private static Set<JsonNode> allNodes(LiveScene scene) {
        return scene.get("/nodes").json().get("items").valueStream().collect(Collectors.toSet());
    }
}
