package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.page.Workspace.FRONT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The tree beside the picture. */
class OutlinerIT {
    @AutoClose
    private final Workspace ui = new Workspace();

    private final Page page = ui.page;

    @Test
    void aHundredThousandSiblingsAreScrolledAndSearchedAWindowAtATime() {
        String children =
                IntStream.range(0, 100_000).mapToObj(i -> "{'id':'n" + i + "'}").collect(joining(","));
        LiveScene scene =
                ui.open("crowd", "{'id':'crowd','mesh':{'shape':'box'},'children':[" + children + "]}", FRONT);
        scene.patch("n70000", "{'name':'Harbour Crane'}");
        scene.patch("n80000", "{'tags':['cranes']}");

        ui.row("crowd").getByLabel("Unfold").click();
        ui.row("n0").waitFor();
        ui.labelled("Nodes").evaluate("tree => tree.scrollTop = tree.scrollHeight");
        assertThat(ui.row("n99999")).isInViewport();
        assertThat(page.locator(".row").count()).isLessThan(20);

        ui.press("/");
        page.keyboard().insertText("crane");
        assertThat(page.locator(".row")).hasText(new String[] {"Harbour Crane", "n80000"});
        ui.labelled("Search the nodes").fill("n54321");
        assertThat(page.locator(".row")).hasText(new String[] {"n54321"});
        ui.press("Enter");
        ui.labelled("Search the nodes").fill("");
        assertThat(ui.row("n54322")).isInViewport();

        ui.labelled("Nodes").press("ArrowDown");
        ui.awaitSelection("n54322");
        ui.press("ArrowLeft");
        ui.awaitSelection("crowd");
        assertThat(ui.row("crowd")).isInViewport();
        assertThat(ui.tab.requests).noneMatch(url -> url.contains("/nodes?") && !url.contains("id="));
    }

    @Test
    void rowsFollowTheSceneAndHideAndReparent() {
        LiveScene scene = ui.open("rows", "{'id':'crate','mesh':{'shape':'box'},'position':[1,0,0]}", FRONT);
        scene.post("{'id':'cart','position':[0,2,0],'scale':2}");

        ui.row("crate").dragTo(ui.row("cart"));
        assertThat(ui.row("crate")).hasAttribute("aria-level", "2");
        ui.awaitNumbers("crate", "/position", 0.5, -1, 0);

        ui.row("cart").getByLabel("Hide").click();
        assertThat(page.locator(".count")).hasText("0 items drawn");
        assertThat(ui.row("crate")).hasClass("row is-hidden");
        ui.row("cart").getByLabel("Show").click();
        assertThat(page.locator(".count")).hasText("1 item drawn");

        ui.row("crate").dragTo(page.locator(".outliner header"));
        ui.awaitNumbers("crate", "/position", 1, 0, 0);
        ui.press("Control+z");
        ui.awaitNumbers("crate", "/position", 0.5, -1, 0);
        assertThat(ui.row("crate")).hasAttribute("aria-level", "2");

        ui.row("cart").dragTo(ui.row("crate"));
        assertThat(page.locator(".notice[role=alert]")).containsText("cart");
        assertThat(ui.tab.errors).singleElement().asString().contains("409");
        ui.tab.errors.clear();
    }
}
