package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static dev.diorama.page.Workspace.GREEN;
import static dev.diorama.page.Workspace.RED;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import dev.diorama.render.Picture;
import dev.diorama.render.Picture.Rgba;
import dev.diorama.web.EventClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A link, a saved picture and a click are of what is on the screen. */
class LinksIT {
    private static final String CRATE = "{'id':'crate','mesh':{'shape':'box'}," + RED + "}";

    @AutoClose
    private final Workspace ui = new Workspace();

    private final Page page = ui.page;

    @Test
    void aLinkKeepsAFramingAndAFollowedNodesPlaceInThePicture() {
        LiveScene scene = ui.open("linked", CRATE, "utm_source=mail&select=crate");
        Picture.Patch framed = ui.canvas().patch(Rgba::isRed);
        String link = copyLink();
        scene.post("{'mesh':{'shape':'box'},'position':[50,0,0]}");
        open(link);
        assertThat(ui.canvas().patch(Rgba::isRed).area()).isBetween(framed.area() - 50, framed.area() + 50);

        ui.visit(FRONT + "&follow=crate");
        ui.press("Shift+ArrowRight", "Shift+ArrowRight");
        ui.awaitAt(Rgba::isRed, 50, 0);
        link = copyLink();
        scene.patch("crate", "{'position':[3,4,0]}");
        open(link);
        ui.awaitView("eye", 2.5, 4, 10);
        ui.awaitAt(Rgba::isRed, 50, 0);
    }

    @Test
    void aFrozenViewHoldsForLinksClicksAndSavedPictures() throws Exception {
        LiveScene scene = ui.open(
                "frozen-link",
                "[" + CRATE + ",{'id':'culled','mesh':{'shape':'box'},'position':[0,0,12]," + GREEN + "}]",
                "eye=0,0,14&target=0,0,0&orthoHeight=5&frozen=eye%3D0,0,10%26target%3D0,0,0%26up%3D0,1,0"
                        + "%26orthoHeight%3D5%26width%3D900%26height%3D500");
        assertThat(page.locator(".mode")).containsText("frozen");
        ui.awaitView("eye", 0, 0, 10);
        open(copyLink());
        assertThat(page.locator(".mode")).containsText("frozen");
        ui.awaitView("eye", 0, 0, 10);

        try (EventClient events = scene.events()) {
            ui.click(20, 20);
            assertThat(events.expect("click").data().get("node").asString()).isEqualTo("crate");
        }
        Download png = page.waitForDownload(() -> ui.press("p"));
        Picture saved = Picture.of(Files.readAllBytes(png.path()));
        assertThat(saved.patch(Rgba::isGreen).area()).isZero();
        assertThat(saved.patch(pixel -> pixel.red() > 150 && pixel.green() < 100)
                        .area())
                .isGreaterThan(5000);
    }

    @Test
    void aPastThatCannotBeShownShowsNoOtherPicture() {
        LiveScene scene = ui.open("no-camera-yet", CRATE, FRONT);
        long before = scene.get("").revision();
        scene.post("{'id':'eye','camera':{},'position':[0,0,4]}");
        ui.visit("camera=eye");
        ui.press("y");
        assertThat(ui.labelled("Revision")).hasAttribute("max", "1");

        ui.labelled("Revision").fill("0");
        assertThat(page.locator(".problem")).containsText("There is no node 'eye'");
        assertThat(showsTheCrate()).isFalse();
        ui.button("Back to live").click();
        assertThat(page.locator(".problem")).isHidden();
        assertThat(showsTheCrate()).isTrue();

        ui.visit(FRONT + "&revision=" + before);
        scene.removeUnder(ui.tab);
        page.getByText("This scene has been deleted").waitFor();
        assertThat(ui.canvas().patch(Rgba::isRed).area()).isZero();
        assertThat(page.locator(".problem")).isHidden();
    }

    @Test
    void whatALinkExcludesIsNeitherDrawnNorPicked() {
        String screen = "{'id':'%s','position':[0,0,%d],'mesh':{'shape':'box','size':[3,3,0.1]}}";
        ui.open(
                "excluded",
                "[" + CRATE + "," + screen.formatted("12", 2) + "," + screen.formatted("a,b", 3) + "]",
                Workspace.FRONT + "&exclude=12&exclude=a,b");

        ui.awaitAt(Rgba::isRed, 0, 0);
        ui.click(20, 20);
        ui.awaitSelection("crate");
    }

    @Test
    void aTrailingSlashLeadsToThePageWhichKnowsEveryParameterOfAView() throws IOException {
        new LiveScene("slash 倉").post(CRATE);
        page.navigate(LiveScene.SERVER.url("/view/slash%20%E5%80%89/?select=crate"));
        ui.awaitSelection("crate");

        JsonNode described = JsonMapper.shared().valueToTree(new Yaml().load(Files.readString(Path.of("api.yaml"))));
        List<String> names = described
                .at("/paths/~1scenes~1{scene}~1draw-list/get/parameters")
                .valueStream()
                .map(parameter -> parameter.has("$ref")
                        ? described.at(parameter.get("$ref").asString().substring(1))
                        : parameter)
                .filter(parameter -> parameter.get("in").asString().equals("query"))
                .map(parameter -> parameter.get("name").asString())
                .toList();
        assertThat(page.evaluate("async () => (await import('../js/camera/query.js')).VIEW_PARAMETERS.toSorted()"))
                .isEqualTo(names.stream().sorted().toList());
    }

    @Test
    void theReferenceSavesAnExportWhole() throws IOException {
        LiveScene scene = new LiveScene("from-the-reference");
        scene.post(CRATE);
        page.navigate(LiveScene.SERVER.url("/docs/#/Scenes/exportScene"));
        ui.button("Try it out").click();
        page.getByPlaceholder("scene").first().fill("from-the-reference");
        page.getByPlaceholder("node").fill("crate");
        ui.button("Execute").click();

        Download file = page.waitForDownload(
                () -> page.getByText(Pattern.compile("^Download file$")).click());

        assertThat(file.suggestedFilename()).isEqualTo("export.glb");
        assertThat(Files.readAllBytes(file.path()))
                .isEqualTo(scene.get("/export.glb?node=crate").bytes());
    }

    private boolean showsTheCrate() {
        return ui.tab.picture().at(Workspace.MIDDLE_X, Workspace.MIDDLE_Y + 40).isRed();
    }

    private String copyLink() {
        ui.button("More").click();
        ui.button("Copy a link to this view").click();
        page.getByText("Copied the link.").waitFor();
        return ui.clipboard();
    }

    private void open(String link) {
        page.navigate(link);
        ui.tab.settle();
    }
}
