package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.BoundingBox;
import dev.diorama.web.Client;
import dev.diorama.web.EventClient;
import dev.diorama.web.TestServer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A scene's controls in Chromium, with a program at the other end. */
class ControlPanelIT {
    private final TestServer api = TestServer.shared();
    private final String scene = Client.newScene();

    @AutoClose
    private final Tab tab = Tab.regular(1000, 700);

    private final Page page = tab.page;

    @BeforeEach
    void addControls() {
        put("speed", "'type':'slider','label':'Speed','min':0,'max':10,'step':1,'value':2");
        put("note", "'type':'text','group':'<i>More</i>'");
        put("count", "'type':'number','max':50");
        put("load", "'type':'readout','group':'<i>More</i>'");
        put("go", "'type':'button','label':'<b>Go</b>'");
    }

    @AfterEach
    void nothingWentWrong() {
        assertThat(tab.errors).allMatch(error -> error.contains("status of 422"));
    }

    @Test
    void aProgramHearsEachKindOverTheBareCanvas() {
        put("on", "'type':'checkbox'");
        put("gear", "'type':'select','options':['1',2]");
        put("paint", "'type':'color'");
        open("ui=0&controls=1");
        assertThat(page.locator(".scene-controls :is(label, button, .body summary)"))
                .hasText(new String[] {
                    "Speed", "<i>More</i>", "note", "load", "count", "<b>Go</b>", "on", "gear", "paint"
                });

        try (EventClient events = new EventClient(api, scene + "/events")) {
            field("Speed").press("ArrowRight");
            field("note").fill("a, b");
            field("count").fill("1.5");
            field("on").check();
            field("gear").selectOption("2");
            field("paint").fill("#102030");
            page.getByText("<b>Go</b>").click();

            assertThat(untilPressed(events).stream().distinct())
                    .containsExactly(
                            "speed=3",
                            "note=\"a, b\"",
                            "count=1.5",
                            "on=true",
                            "gear=2",
                            "paint=\"#102030\"",
                            "go=true");
        }
    }

    @Test
    void overASlowLineADragEndsOnItsLastValueBeforeALaterPress() {
        open("");
        BoundingBox slider = field("Speed").boundingBox();
        List<Route> held = new ArrayList<>();
        page.route("**/controls/speed*", held::add);
        try (EventClient events = new EventClient(api, scene + "/events")) {
            page.mouse().move(slider.x + slider.width / 2, slider.y + slider.height / 2);
            page.mouse().down();
            page.mouse().move(slider.x + slider.width + 20, slider.y, new Mouse.MoveOptions().setSteps(5));
            page.mouse().up();
            page.getByText("<b>Go</b>").click();
            set("load", "'meanwhile'");
            assertThat(field("load")).hasText("meanwhile");
            assertThat(field("Speed")).hasValue("10");

            assertThat(held).hasSize(1);
            held.get(0).resume();
            page.unrouteAll();

            assertThat(untilPressed(events)).containsExactly("load=\"meanwhile\"", "speed=5", "speed=10", "go=true");
        }
    }

    @Test
    void whatIsTypedOutlastsOtherWritersAndARefusal() {
        open("");
        field("count").fill("70");
        set("count", "5");
        api.delete(scene + "/controls/speed").ok();
        assertThat(field("Speed")).hasCount(0);
        assertThat(field("count")).hasValue("70");

        page.keyboard().press("Enter");
        page.getByText("must be at most 50").waitFor();
        set("load", "1");
        assertThat(field("load")).hasText("1");
        assertThat(field("count")).hasValue("70");

        field("count").press("Escape");
        assertThat(field("count")).hasValue("5");
        set("count", "6");
        assertThat(field("count")).hasValue("6");
    }

    @Test
    void thePastIsShownAndCannotBeSetAndThePanelGoesWithItsScene() {
        long past = api.get(scene).revision();
        set("speed", "9");
        open("revision=" + past);
        assertThat(field("Speed")).hasValue("2");
        assertThat(page.locator(".scene-controls :is(input, button):enabled")).hasCount(0);

        page.getByText("Back to live").click();
        assertThat(field("Speed")).hasValue("9");
        assertThat(field("Speed")).isEnabled();

        tab.deletedScenes.add(api.url("/api/v1" + scene));
        api.delete(scene).ok();
        assertThat(page.locator(".scene-controls")).isHidden();
        put("again", "'type':'text'");
        field("again").waitFor();
    }

    private void open(String query) {
        page.navigate(api.url(scene.replace("/scenes/", "/view/") + "?antialias=false&" + query));
        field("Speed").waitFor();
    }

    private Locator field(String label) {
        return page.locator(".scene-controls").getByLabel(label, new Locator.GetByLabelOptions().setExact(true));
    }

    private void put(String id, String fields) {
        api.put(scene + "/controls/" + id, "{" + fields + "}").ok();
    }

    private void set(String id, String value) {
        api.patch(scene + "/controls/" + id, "{'value':" + value + "}").ok();
    }

    private static List<String> untilPressed(EventClient events) {
        List<String> heard = new ArrayList<>();
        while (!heard.contains("go=true")) {
            EventClient.Event event = events.next();
            if (event.name().equals("control")) {
                heard.add(event.data().get("id").asString() + "=" + event.data().get("value"));
            }
        }
        return heard;
    }
}
