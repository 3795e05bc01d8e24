package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.diorama.model.TestGlb;
import dev.diorama.web.Answer;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Undo takes back the user's own edit, and nothing that a program wrote. */
class UndoIT {
    @AutoClose
    private final BusyWorkspace busy = new BusyWorkspace();

    private final Workspace ui = busy.ui;

    @Test
    void itTouchesOnlyWhatTheEditChangedAndSaysWhatHasChangedSince() {
        LiveScene scene = busy.open(
                "undo-fields",
                "{'id':'busy','mesh':{'shape':'box'},'matrix':[1,0,0,0, 0.5,1,0,0, 0,0,1,0, 0,0,0,1]}",
                "select=busy");
        ui.page.locator("summary:text-is('Label')").click();
        ui.enterAndWait("Colour", "#00ff00");
        ui.enterAndWait("Label", "Mine");
        ui.enterAndWait("Position X", "2");
        ui.enterAndWait("Name", "Mine");
        ui.addToData("\"mine\":true");
        ui.press("Control+Enter");
        ui.awaitWritten();
        scene.patch("busy", """
                {'material':{'roughness':0.25},'label':{'anchor':'top'},'name':'Theirs','data':{'theirs':1},
                 'matrix':[1,0,0,0, 0.75,1,0,0, 0,0,1,0, 2,3,0,1]}""");

        undo("Undid the data of busy.");
        undo("Undid the name of busy. Somebody has changed name since, so that stays.");
        undo("Undid the position of busy.");
        undo("Undid the label of busy. Somebody has changed label since, so that stays.");
        undo("Undid the material of busy.");

        JsonNode node = scene.node("busy");
        assertThat(node.get("material").toString()).isEqualTo("{\"roughness\":0.25}");
        assertThat(node.at("/label/anchor").asString()).isEqualTo("top");
        assertThat(node.get("name").asString()).isEqualTo("Theirs");
        assertThat(node.get("data").propertyNames()).containsExactlyInAnyOrder("count", "theirs");
        assertThat(Answer.numbers(node.get("matrix")))
                .containsExactly(1, 0, 0, 0, 0.75, 1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1);

        ui.press("Control+y");
        ui.awaitNode("busy", redone -> redone.get("material").size() == 2);
    }

    @Test
    void aNodeThatWasMovedSinceOrPutUnderANewOneIsNotLost() {
        LiveScene scene = busy.open("undo-parents", """
                [{'id':'busy','mesh':{'shape':'box'}},{'id':'shelf','position':[0,2,0]},{'id':'guest'}]""", "select=busy");
        ui.enterAndWait("Parent", "shelf");
        scene.patch("busy", "{'position':[1,0,0]}");
        undo("Undid the reparenting of busy. Somebody has moved it since, so it stays where it is in the world.");
        assertThat(scene.node("busy").get("parent").isNull()).isTrue();
        assertThat(Answer.numbers(scene.node("busy").get("position"))).containsExactly(1, 2, 0);

        ui.button("Add").click();
        ui.button("Sphere").click();
        ui.awaitSelection("sphere");
        ui.page.waitForCondition(() -> ui.button("Redo").isDisabled());
        scene.patch("guest", "{'parent':'sphere','worldPosition':[4,5,6]}");
        undo("Undid the adding of sphere. Somebody had put 1 node under it, now moved up.");
        assertThat(scene.get("/nodes").each("id")).containsExactlyInAnyOrder("busy", "shelf", "guest");
        ui.awaitNumbers("guest", "/position", 4, 5, 6);
    }

    @Test
    void aDeletionComesBackWithWhatItNamedGoneAndOtherwiseTheStepStays() {
        LiveScene scene = busy.open("undo-deletion", """
                [{'id':'busy','mesh':{'shape':'box'}},{'id':'mark'},
                 {'id':'mast','switch':{'active':'red'},'children':[
                   {'id':'red'},{'id':'eye','controllers':[{'type':'track','target':'mark'}]}]}]""", "select=mast");
        scene.delete("mark");
        scene.delete("red");
        Set<JsonNode> before = still(scene);
        ui.awaitSelection("mast");
        ui.press("Delete");
        ui.page.getByText("Deleted mast.").waitFor();
        assertThat(ui.tab.requests)
                .filteredOn(url -> url.contains("nodes?under=mast"))
                .hasSize(1);

        scene.post("{'id':'eye'}");
        ui.press("Control+z");
        Locator refusal = ui.page.locator(".notice[role=alert]");
        assertThat(refusal.locator("span"))
                .hasText("Could not undo the deletion of mast. There is a node 'eye' already.");
        assertThat(ui.button("Skip it")).isVisible();
        scene.delete("eye");
        undo("Undid the deletion of mast.");

        assertThat(refusal).hasCount(0);
        assertThat(still(scene)).isEqualTo(before);

        ui.press("Control+y");
        ui.page.getByText("Redid the deletion of mast.").waitFor();
        scene.post("{'id':'mast'}");
        ui.press("Control+z");
        ui.button("Skip it").click();
        assertThat(ui.button("Undo")).isDisabled();
        ui.expected.add(409);
    }

    @Test
    void aModelComesBackThoughItsAssetWasDeleted() {
        LiveScene.SERVER.put("/assets/undo-pair", TestGlb.textured().bytes()).ok();
        LiveScene scene = busy.open(
                "undo-asset",
                "[{'id':'busy','mesh':{'shape':'box'}},{'id':'pair','model':{'asset':'undo-pair'}}]",
                "select=pair");
        ui.awaitSelection("pair");
        ui.press("Delete");
        ui.page.getByText("Deleted pair.").waitFor();
        LiveScene.SERVER.delete("/assets/undo-pair").ok();

        undo("Undid the deletion of pair.");

        assertThat(scene.node("pair").get("children")).isNotEmpty();
    }

    private void undo(String notice) {
        ui.button("Undo").click();
        assertThat(ui.page.locator(".notice").last()).hasText(notice);
    }

    private static Set<JsonNode> still(LiveScene scene) {
        return scene.get("/nodes")
                .json()
                .get("items")
                .valueStream()
                .filter(node -> !node.get("id").asString().equals("busy"))
                .collect(Collectors.toSet());
    }
}
