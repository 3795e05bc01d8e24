package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.diorama.model.TestFiles;
import dev.diorama.model.TestGlb;
import dev.diorama.model.TestRobots;
import dev.diorama.web.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Making and deleting scenes, and dropping files on either page. The browser does the dropping, from real files. */
class HomeIT {
    @AutoClose
    private final Workspace ui = new Workspace();

    private final Page page = ui.page;

    @TempDir
    private Path folder;

    @Test
    void aSceneIsCreatedListedDeletedAndRestored() {
        page.navigate(LiveScene.SERVER.url("/"));
        ui.button("New scene").click();
        ui.labelled("Name").fill("A new one");
        page.getByLabel("Up axis").selectOption("z");
        ui.button("Create").click();
        page.getByText("This scene has nothing to draw").waitFor();
        LiveScene scene = new LiveScene("A new one");
        assertThat(scene.get("").json().get("up").asString()).isEqualTo("z");

        scene.post("[{},{}]");
        page.goBack();
        Locator card = page.locator(".scenes li:has-text('A new one')");
        assertThat(card.locator(".count")).hasText("2 nodes");
        assertThat(card.locator("time")).hasText(Pattern.compile("^changed (just now|\\d+ minutes? ago)$"));

        ui.button("Delete A new one").click();
        ui.press("Enter");
        assertThat(page.locator("dialog")).hasCount(0);
        scene.get("").ok();
        ui.button("Delete A new one").click();
        ui.button("Delete").click();
        assertThat(card).hasCount(0);
        scene.get("").expect(404);

        scene.post("{}");
        ui.button("Restore A new one").waitFor();
        page.screenshot(
                new Page.ScreenshotOptions().setFullPage(true).setPath(Path.of("target", "pictures", "trash.png")));
        ui.button("Restore A new one").click();
        assertThat(page.locator(".notice")).containsText("restored as A new one-2");
        assertThat(page.locator(".scenes li:has-text('A new one-2') .count")).hasText("2 nodes");
        assertThat(ui.button("Restore A new one")).hasCount(0);

        ui.button("Delete A new one-2").click();
        ui.button("Delete").click();
        ui.button("Erase A new one-2").click();
        ui.button("Erase").click();
        assertThat(ui.button("Restore A new one-2")).hasCount(0);
        assertThat(LiveScene.SERVER.get("/trash").each("scene")).doesNotContain("A new one-2");
    }

    @Test
    void aDroppedFileOpensAsASceneAndADroppedFolderStandsWhereItFell() throws IOException {
        Path glb = Files.write(
                folder.resolve("Dropped pair.glb"), TestGlb.textured().bytes());
        page.navigate(LiveScene.SERVER.url("/"));
        ui.button("New scene").waitFor();
        drop(glb, 0, 0);
        page.getByText("2 items drawn").waitFor();
        assertThat(page.locator(".scene-name")).hasText("Dropped pair");

        ui.scene = new LiveScene("Dropped pair");
        ui.visit(FRONT);
        Path sign = Files.createDirectories(folder.resolve("sign/paints")).getParent();
        Files.writeString(
                sign.resolve("sign.obj"), "mtllib paints/green.mtl\nusemtl a\nv 4 4 0\nv 5 4 0\nv 4 5 0\nf 1 2 3\n");
        Files.writeString(sign.resolve("paints/green.mtl"), "newmtl a\nKd 0 1 0\n");
        List<Route> held = new ArrayList<>();
        page.route("**/assets/sign", held::add);
        drop(sign, 100, 100);
        page.waitForCondition(() -> !held.isEmpty());
        assertThat(ui.labelled("Uploading sign")).isVisible();
        held.get(0).resume();

        ui.awaitSelection("sign");
        assertThat(page.locator("progress")).hasCount(0);
        assertThat(Answer.numbers(ui.scene.node("sign").at("/world/bounds/min")))
                .containsExactly(new double[] {0.5, 1, 0}, within(0.01));
        assertThat(ui.scene
                        .get("/draw-list")
                        .json()
                        .get("items")
                        .valueStream()
                        .filter(item -> item.get("node").asString().startsWith("sign"))
                        .map(item -> Answer.numbers(item.at("/material/color"))))
                .as("the colour from the side file")
                .containsExactly(new double[] {0, 1, 0, 1});
        ui.press("Control+z");
        ui.awaitNode("sign", JsonNode::isMissingNode);

        ui.button("Add").click();
        page.waitForFileChooser(() -> ui.button("Add a model…").click()).setFiles(glb);
        ui.awaitSelection("Dropped pair-2");

        drop(Files.writeString(folder.resolve("notes.txt"), "Not a model"), 0, 0);
        assertThat(page.locator(".notice[role=alert]")).containsText("notes.txt");
        assertThat(ui.tab.errors).singleElement().asString().contains("422");
        ui.tab.errors.clear();
    }

    @Test
    void aDroppedPackageOrUrdfIsOneRobot() throws IOException {
        Path arm = Files.createDirectories(folder.resolve("arm/meshes")).getParent();
        Files.writeString(arm.resolve("meshes/plate.stl"), TestFiles.STL);
        Files.writeString(arm.resolve("package.xml"), "<package><name>arm</name></package>");
        Files.writeString(arm.resolve("Dropped arm.xml"), TestRobots.ARM);
        page.navigate(LiveScene.SERVER.url("/"));
        ui.button("New scene").waitFor();
        drop(arm, 0, 0);
        page.getByText("3 items drawn").waitFor();
        assertThat(page.locator(".scene-name")).hasText("Dropped arm");

        drop(Files.writeString(folder.resolve("bare.urdf"), TestRobots.ARM), 100, 100);
        assertThat(page.locator(".notice")).containsText("plate.stl' is not part of the upload");
        ui.awaitSelection("bare");
    }

    @Test
    void everyDroppedFileIsPlacedOrNamedAndTheWarningsComeAlong() throws IOException {
        byte[] glb = TestGlb.textured().bytes();
        Path damaged = Files.write(folder.resolve("cut.glb"), Arrays.copyOf(glb, 100));
        Path first = Files.write(folder.resolve("twin.glb"), glb);
        Path second = Files.createDirectory(folder.resolve("other")).resolve("twin.obj");
        Files.writeString(second, "mtllib lost.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        page.navigate(LiveScene.SERVER.url("/"));
        ui.button("New scene").waitFor();
        List<Route> held = new ArrayList<>();
        page.route("**/assets/twin", held::add);

        drop(List.of(damaged, first), 0, 0);
        page.waitForCondition(() -> !held.isEmpty());
        drop(second, 0, 0);
        held.get(0).resume();

        page.getByText("3 items drawn").waitFor();
        assertThat(page.locator(".scene-name")).hasText("twin");
        Locator warnings = page.locator(".notices");
        assertThat(warnings).containsText("cut.glb: ");
        assertThat(warnings).containsText("drop it together with the OBJ");
        assertThat(warnings).not().containsText(Pattern.compile("curl|zip"));

        page.route("**/scenes/twin/nodes", route -> route.fulfill(new Route.FulfillOptions().setStatus(503)));
        drop(Files.write(folder.resolve("unplaced.glb"), glb), 0, 0);
        assertThat(warnings).containsText("unplaced could not be placed.");
        LiveScene.SERVER.get("/assets/unplaced").expect(404);
        ui.expected.addAll(List.of(422, 503));
    }

    @Test
    void aNewSceneWithATakenNameIsRefused() {
        new LiveScene("taken").post("{}");
        page.navigate(LiveScene.SERVER.url("/"));
        ui.button("New scene").click();
        ui.labelled("Name").fill("taken");
        ui.press("Enter");

        assertThat(page.locator("dialog [role=alert]")).containsText("There is a scene 'taken' already.");
        assertThat(ui.labelled("Name")).hasValue("taken");
    }

    private void drop(Path file, int right, int up) {
        drop(List.of(file), right, up);
    }

    private void drop(List<Path> files, int right, int up) {
        CDPSession browser = page.context().newCDPSession(page);
        Map<String, Object> data = Map.of(
                "items", List.of(), "files", files.stream().map(Path::toString).toList(), "dragOperationsMask", 1);
        for (String type : List.of("dragEnter", "dragOver", "drop")) {
            Map<String, Object> event =
                    Map.of("type", type, "x", Workspace.MIDDLE_X + right, "y", Workspace.MIDDLE_Y - up, "data", data);
            browser.send("Input.dispatchDragEvent", new Gson().toJsonTree(event).getAsJsonObject());
        }
    }
}
