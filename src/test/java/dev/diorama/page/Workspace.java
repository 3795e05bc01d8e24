package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ReducedMotion;
import dev.diorama.render.Picture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The live view with its panels, as a person uses it. Closing it fails the test if the console has an error. */
final class Workspace implements AutoCloseable {
    /** 100 pixels to the metre, with the origin in the middle of the window. */
    static final String FRONT = "eye=0,0,10&target=0,0,0&orthoHeight=5";

    static final int MIDDLE_X = 450;
    static final int MIDDLE_Y = 250;
    static final Browser.NewPageOptions OWN_PROFILE =
            new Browser.NewPageOptions().setViewportSize(2 * MIDDLE_X, 2 * MIDDLE_Y);
    static final String RED = "'material':{'color':'#ff0000','unlit':true}";
    static final String GREEN = "'material':{'color':'#00ff00','unlit':true}";

    final Tab tab;
    final Page page;
    LiveScene scene;

    /** The statuses of refusals that the test brings about. The browser logs each. */
    final List<Integer> expected = new ArrayList<>();

    Workspace() {
        this(Tab.regular(2 * MIDDLE_X, 2 * MIDDLE_Y));
        page.addInitScript("localStorage.clear()");
    }

    /** In a profile of its own. */
    Workspace(Browser.NewPageOptions options) {
        this(new Tab(options));
    }

    private Workspace(Tab tab) {
        this.tab = tab;
        page = tab.page;
        // Drawing in software, each step of a glide takes long. The camera's own tests let it glide.
        page.emulateMedia(new Page.EmulateMediaOptions().setReducedMotion(ReducedMotion.REDUCE));
    }

    LiveScene open(String id, String nodes, String query) {
        scene = new LiveScene(id);
        scene.post(nodes);
        visit(query);
        return scene;
    }

    void visit(String query) {
        page.navigate(scene.page(query + "&antialias=false"));
        tab.settle();
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator labelled(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    Locator row(String name) {
        return page.getByRole(
                AriaRole.TREEITEM, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    void press(String... keys) {
        for (String key : keys) {
            page.keyboard().press(key);
        }
    }

    void enter(String field, String text) {
        labelled(field).fill(text);
        labelled(field).blur();
    }

    void enterAndWait(String field, String text) {
        enter(field, text);
        awaitWritten();
    }

    /** Types a member into the object that the field holds, and leaves the cursor there. */
    void addToData(String member) {
        assertThat(labelled("Data")).not().hasValue("");
        labelled("Data").focus();
        press("Control+Home", "ArrowRight");
        page.keyboard().insertText(member + ",");
    }

    /** Until no field holds a draft. */
    void awaitWritten() {
        assertThat(page.locator("[data-draft]")).hasCount(0);
    }

    void awaitSelection(String id) {
        assertThat(labelled("Id")).hasText(id);
    }

    /** Places are in pixels, right and up from the middle of the window. */
    void click(double right, double up) {
        page.mouse().click(MIDDLE_X + right, MIDDLE_Y - up);
    }

    /** Leaves the button pressed. */
    void pull(double right, double up, double toRight, double toUp) {
        page.mouse().move(MIDDLE_X + right, MIDDLE_Y - up);
        page.mouse().down();
        page.mouse().move(MIDDLE_X + toRight, MIDDLE_Y - toUp, new Mouse.MoveOptions().setSteps(2));
    }

    void drag(double right, double up, double toRight, double toUp) {
        pull(right, up, toRight, toUp);
        page.mouse().up();
    }

    /** The picture alone, without the panels and handles that lie over it. */
    Picture canvas() {
        String url = (String) page.evaluate("document.querySelector('canvas').toDataURL()");
        return Picture.of(Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1)));
    }

    void awaitAt(Predicate<Picture.Rgba> colour, double right, double up) {
        page.waitForCondition(() -> {
            Picture.Patch patch = canvas().patch(colour);
            return patch.area() > 0 && Math.hypot(patch.x() - MIDDLE_X - right, MIDDLE_Y - patch.y() - up) < 1.5;
        });
    }

    void awaitNumbers(String node, String pointer, double... wanted) {
        awaitNode(node, found -> isNear(found.at(pointer), wanted));
    }

    void awaitNode(String node, Predicate<JsonNode> wanted) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat((Object) scene.node(node)).matches(found -> wanted.test((JsonNode) found)));
    }

    void awaitView(String field, double... wanted) {
        page.waitForCondition(() -> isNear(tab.lastView().path(field), wanted));
        tab.settle();
    }

    String clipboard() {
        return (String) page.evaluate("navigator.clipboard.readText()");
    }

    private static boolean isNear(JsonNode numbers, double[] wanted) {
        return numbers.size() == wanted.length
                && IntStream.range(0, wanted.length)
                        .allMatch(i -> Math.abs(numbers.get(i).asDouble() - wanted[i]) < 1e-3);
    }

    @Override
    public void close() {
        tab.close();
        assertThat(tab.errors)
                .filteredOn(error -> expected.stream().noneMatch(status -> error.contains("status of " + status)))
                .isEmpty();
    }
}
