package dev.diorama.web.access;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the pages offer to someone with a read token. A refused write would show as an error in the console. */
class ReadOnlyPageIT {
    @AutoClose
    private final Visitor visitor = new Visitor();

    private final Page page = visitor.page;

    @Test
    void jointsAndRolesAreShownAndCannotBeSet() {
        String scene = Guarded.sceneOn(Guarded.SERVER);
        Guarded.SERVER
                .patch(
                        scene + "/nodes/crate",
                        "{'role':'visual','joint':{'type':'continuous','name':'lid','axis':[0,1,0],'value':0.5}}",
                        Guarded.WRITER)
                .ok();
        page.navigate(Guarded.SERVER.url(Guarded.viewOf(scene) + "?antialias=false&select=crate"));
        visitor.signIn(Guarded.READ_TOKEN);

        assertThat(page.getByLabel("lid in rad")).hasText("0.5");
        assertThat(page.getByLabel("Role")).hasText("visual");
        assertThat(page.locator(".inspector :is(input, select):enabled")).hasCount(0);
    }

    @Test
    void allEditingIsAbsentAndSeekingMovesOnlyTheirOwnView() {
        String scene = Guarded.sceneOn(Guarded.SERVER);
        Guarded.SERVER
                .put(scene, "{'clock':{'time':0,'speed':0}}", Guarded.WRITER)
                .ok();
        long revision = Guarded.SERVER
                .patch(
                        scene + "/nodes/crate",
                        "{'controllers':[{'type':'spin','axis':[0,1,0],'degPerSecond':10}]}",
                        Guarded.WRITER)
                .revision();
        page.navigate(Guarded.SERVER.url(Guarded.viewOf(scene) + "?antialias=false"));
        visitor.signIn(Guarded.READ_TOKEN);
        visitor.awaitPicture();

        page.mouse().click(400, 300);
        assertThat(page.getByLabel("Position X")).hasText("0");
        assertThat(page.getByText("Read only")).isVisible();
        assertThat(page.locator(".inspector :is(input, textarea), .gizmo g, .row[draggable=true], .eye:visible"))
                .hasCount(0);
        assertThat(page.getByTitle(Pattern.compile("^(Move|Rotate|Scale|Undo|Delete|Add a model)"))
                        .locator("visible=true"))
                .hasCount(0);
        page.keyboard().press("Delete");
        page.keyboard().press("h");

        page.getByLabel("Scene time").fill("4.5");
        assertThat(page).hasURL(Pattern.compile("time=4.5"));
        assertThat(page.getByLabel("World matrix")).containsText("0.7071");

        page.getByAltText("All scenes").click();
        page.locator(".scenes li").first().waitFor();
        assertThat(page.locator("main button:visible")).hasCount(0);
        assertThat(Guarded.SERVER.get(scene, Guarded.READER).revision()).isEqualTo(revision);
        assertThat(visitor.errors).isEmpty();
    }
}
