package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static dev.diorama.page.Workspace.RED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.diorama.render.Picture.Rgba;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Rigid bodies in the live view. */
class PhysicsPanelIT {
    private static final String NODES = "[{'id':'floor','position':[0,-2,0],'mesh':{'shape':'box','size':[4,1,4]}},"
            + "{'id':'crate','position':[0,1,0],'mesh':{'shape':'box'}," + RED
            + "},{'id':'stray','position':[9,1,0],'mesh':{'shape':'box'}}]";

    @AutoClose
    private final Workspace ui = new Workspace();

    @Test
    void theSelectionDropsToTheFloorAndUndoLiftsItAgain() {
        LiveScene scene = ui.open("physics-drop", NODES, FRONT + "&select=crate");
        ui.button("Drop to the floor").click();
        ui.awaitNode("crate", node -> Math.abs(node.at("/position/1").asDouble() + 1) < 1e-3 && !node.has("body"));
        ui.awaitAt(Rgba::isRed, 0, -100);
        ui.press("Control+z");
        ui.awaitNumbers("crate", "/position", 0, 1, 0);

        long revision = scene.get("").revision();
        ui.visit(FRONT + "&select=stray");
        ui.awaitSelection("stray");
        ui.press("j");
        assertThat(ui.page.getByText("There is nothing for stray to land on.")).isVisible();
        assertEquals(revision, scene.get("").revision());
    }

    @Test
    void aNodeIsMadeABodyAndFallsWhilePhysicsRuns() {
        LiveScene scene = ui.open("physics-run", NODES, FRONT + "&select=crate");
        ui.labelled("Rigid body").click();
        ui.enter("Mass in kg", "3");
        ui.awaitNode("crate", node -> node.at("/body/mass").asDouble() == 3);
        ui.button("Run physics").click();
        ui.awaitAt(Rgba::isRed, 0, -100);

        ui.button("Pause physics").click();
        assertThat(ui.page.getByText("Physics is running")).isHidden();
        assertFalse(scene.get("").json().at("/physics/running").asBoolean());
    }
}
