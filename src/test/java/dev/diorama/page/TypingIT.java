package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Locator;
import dev.diorama.web.Answer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What is typed is what is stored, and stays in its field until it is. */
class TypingIT {
    @AutoClose
    private final BusyWorkspace busy = new BusyWorkspace();

    private final Workspace ui = busy.ui;

    @Test
    void threeNumbersInARowAreAllStoredAlsoInAMatrixWithShear() {
        LiveScene scene = busy.open("typed-poses", """
                [{'id':'busy','mesh':{'shape':'box'}},{'id':'meant','eulerDeg':[100,20,30]},
                 {'id':'sheared','matrix':[1,0,0,0, 0.75,1,0,0, 0,0,1,0, 7,0,0,1]}]""", "select=busy");
        typeAcross("Position X", "1", "2", "3", "100", "20", "30");
        ui.awaitWritten();
        JsonNode node = scene.node("busy");
        assertThat(Answer.numbers(node.get("position"))).containsExactly(1, 2, 3);
        assertThat(Answer.numbers(node.get("rotation")))
                .containsExactly(Answer.numbers(scene.node("meant").get("rotation")), within(1e-12));
        assertThat(ui.labelled("Rotation X")).hasValue("100");

        ui.labelled("Search the nodes").focus();
        ui.page.keyboard().type("shea");
        ui.press("Enter");
        ui.awaitSelection("sheared");
        typeAcross("Rotation Z", "90", "2");
        ui.awaitNumbers("sheared", "/matrix", 0, 2, 0, 0, -1, 0.75, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1);
    }

    @Test
    void aFieldWithTheCursorFollowsTheSceneAndWritesOnlyItsOwnChange() {
        LiveScene scene = busy.open("typed-merges", """
                {'id':'busy','mesh':{'shape':'box'},'tags':['a, b'],'label':{'text':'Dock\\n3'},
                 'material':{'color':[1,0,0,0.3],'emissive':'#000000'}}""", "select=busy");
        Locator tags = ui.labelled("Tags");
        tags.focus();
        scene.patch("busy", "{'tags':['a, b','old']}");
        assertThat(tags).hasValue("\"a, b\", old");
        ui.press("End");
        ui.page.keyboard().type(", mine");
        scene.patch("busy", "{'tags':['a, b','theirs']}");
        ui.press("Enter");

        ui.addToData("\"mine\":1");
        scene.patch("busy", "{'data':{'theirs':1}}");
        ui.press("Control+Enter");

        ui.page.locator("summary:text-is('Label')").click();
        ui.labelled("Label").focus();
        ui.press("Control+End", "a", "Shift+Enter", "b", "Enter");
        ui.enter("Colour", "#00ff00");
        ui.awaitWritten();

        JsonNode node = scene.node("busy");
        assertThat(node.get("tags").valueStream().map(JsonNode::asString))
                .containsExactlyInAnyOrder("a, b", "theirs", "mine");
        assertThat(node.get("data").propertyNames()).containsExactlyInAnyOrder("count", "theirs", "mine");
        assertThat(node.at("/label/text").asString()).isEqualTo("Dock\n3a\nb");
        assertThat(Answer.numbers(node.at("/material/color"))).containsExactly(0, 1, 0, 0.3);
        ui.enterAndWait("Colour", "#0000ff33");
        assertThat(Answer.numbers(scene.node("busy").at("/material/color"))).containsExactly(0, 0, 1, 0.2);
    }

    @Test
    void textThatIsUnclearOrRefusedStaysInItsFieldAndTheWarningGoesWithIt() {
        LiveScene scene =
                busy.open("typed-wrong", "[{'id':'busy','mesh':{'shape':'box'}},{'id':'other'}]", "select=busy");
        Locator warning = ui.page.locator(".notice[role=alert]");
        ui.enter("Position X", "1,000");
        assertThat(warning).hasText("Position X could be 1000 or 1. Type one of those.");
        ui.enterAndWait("Position X", "1000");
        assertThat(warning).hasCount(0);

        ui.enter("Parent", "nobody");
        assertThat(warning).containsText("nobody");
        ui.row("other").click();
        ui.awaitSelection("other");
        ui.row("busy").click();
        ui.awaitSelection("busy");
        assertThat(ui.labelled("Parent")).hasValue("nobody");
        assertThat(ui.labelled("Parent")).hasAttribute("aria-invalid", "true");
        scene.post("{'id':'nobody'}");
        ui.labelled("Parent").press("Enter");
        ui.awaitWritten();
        assertThat(scene.node("busy").get("parent").asString()).isEqualTo("nobody");
        assertThat(warning).hasCount(0);
        ui.expected.add(422);
    }

    @Test
    void aLineThatFallsSilentIsNoticedAndWhatWasTypedOutlastsIt() {
        LiveScene scene = busy.open("typed-offline", "{'id':'busy','mesh':{'shape':'box'}}", "select=busy");
        ui.awaitSelection("busy");
        // Counted by the page's own timers, so that a busy machine does not matter.
        ui.page.evaluate("""
                () => {
                  window.liveSeconds = 0;
                  setInterval(() => liveSeconds += document.querySelector('.connection').textContent === 'Live', 1000);
                }""");
        BusyWorkspace.LINE.cut();
        ui.enter("Name", "Typed in the dark");

        assertThat(ui.page.locator(".connection")).hasText("Reconnecting…");
        assertThat((int) ui.page.evaluate("liveSeconds")).isLessThan(10);
        assertThat(ui.page.locator(".notice[role=alert]")).hasText("The server cannot be reached.");
        // The next try stalls too.
        ui.page.waitForCondition(() ->
                ui.tab.requests.stream().filter(url -> url.startsWith("ws:")).count() > 1);
        BusyWorkspace.LINE.mend();
        scene.patch("busy", "{'tags':['meanwhile']}");

        assertThat(ui.page.locator(".connection")).hasText("Live");
        assertThat(ui.labelled("Tags")).hasValue("meanwhile");
        assertThat(ui.labelled("Name")).hasValue(Pattern.compile("dark"));
        ui.labelled("Name").press("Enter");
        ui.awaitNode("busy", node -> node.path("name").asString("").equals("Typed in the dark"));
    }

    private void typeAcross(String first, String... texts) {
        ui.labelled(first).focus();
        for (String text : texts) {
            ui.page.keyboard().type(text, new Keyboard.TypeOptions().setDelay(120));
            ui.press("Tab");
        }
    }
}
