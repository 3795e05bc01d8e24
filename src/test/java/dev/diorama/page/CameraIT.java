package dev.diorama.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.options.MouseButton;
import dev.diorama.render.Picture.Patch;
import dev.diorama.render.Picture.Rgba;
import java.util.concurrent.atomic.AtomicBoolean;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Orbit, pan and zoom. A red square marks the first target; after each move the page must agree with the server. */
class CameraIT {
    private static final String FROM_THE_FRONT = "ui=0&eye=0,0,5&target=0,0,0";

    @AutoClose
    private final Tab tab = Tab.regular(Tab.WIDTH, Tab.HEIGHT);

    private LiveScene scene;

    @AfterEach
    void nothingWentWrong() {
        assertThat(tab.errors).isEmpty();
    }

    @Test
    void theMouseOrbitsPansAndZooms() {
        open("mouse", "y", FROM_THE_FRONT);

        drag(MouseButton.RIGHT, 60, -30);
        Patch panned = settled();
        assertAt(panned, 260, 120);

        tab.page.mouse().wheel(0, -400);
        tab.page.waitForCondition(() -> vector("eye").z < 4);
        Patch zoomed = settled();
        assertAt(zoomed, 260, 120);
        assertThat(zoomed.area()).isGreaterThan(2 * panned.area());

        Vector3d target = vector("target");
        double distance = vector("eye").distance(target);
        drag(MouseButton.LEFT, -60, 30);
        settled();
        assertThat(vector("target")).isEqualTo(target);
        assertThat(vector("eye").distance(target)).isCloseTo(distance, within(1e-9));
        assertThat(vector("eye").x).isGreaterThan(target.x + 1);
        assertThat(vector("eye").y).isGreaterThan(target.y + 0.5);
    }

    @Test
    void fingersPinchPanAndOrbit() {
        open("touch", "y", FROM_THE_FRONT);
        CDPSession screen = tab.page.context().newCDPSession(tab.page);

        touch(screen, "touchStart", "{id:0,x:180,y:150},{id:1,x:220,y:150}");
        touch(screen, "touchMove", "{id:0,x:190,y:170},{id:1,x:270,y:170}");
        touch(screen, "touchEnd", "");
        assertAt(settled(), 230, 170);
        assertThat(vector("eye").z).isCloseTo(2.5, within(1e-6));

        touch(screen, "touchStart", "{id:0,x:200,y:150}");
        touch(screen, "touchMove", "{id:0,x:260,y:150}");
        touch(screen, "touchEnd", "");
        settled();
        assertThat(vector("eye").x).isLessThan(vector("target").x - 1);
    }

    @Test
    void aZUpSceneOrbitsAroundZAndStopsStraightAbove() {
        open("z-up", "z", "ui=0&eye=0,-5,0&target=0,0,0&orthoHeight=4");

        drag(MouseButton.LEFT, 50, 0);
        settled();
        assertThat(vector("eye").z).isCloseTo(0, within(1e-9));

        drag(MouseButton.LEFT, 0, 145);
        settled();
        assertThat(vector("eye").distance(0, 0, 5)).isLessThan(1e-9);
    }

    @Test
    void keysChangeTheProjectionAndFrameAgain() {
        open("keys", "y", FROM_THE_FRONT);

        tab.page.keyboard().press("o");
        settled();
        assertThat(tab.lastView().get("orthoHeight").asDouble())
                .isCloseTo(10 * Math.tan(Math.toRadians(25)), within(1e-9));

        tab.page.keyboard().press("f");
        tab.page.waitForCondition(() -> vector("eye").x != 0);
        settled();
        assertThat(vector("target").distance(-0.75, -0.45, -0.55)).isLessThan(1e-3);
        assertThat(tab.lastView().get("orthoHeight").asDouble())
                .as("1.9 m fill three quarters of the width")
                .isCloseTo(1.9 / 0.75 * Tab.HEIGHT / Tab.WIDTH, within(1e-6));

        tab.page.keyboard().press("o");
        settled();
        assertThat(tab.lastView().has("fovYDeg")).isTrue();
    }

    @Test
    void aDragDoesNotWaitForTheServerAndAsksForAWiderView() {
        AtomicBoolean reachable = new AtomicBoolean(true);
        StringBuilder dropped = new StringBuilder();
        tab.page.routeWebSocket("**/stream", socket -> {
            var server = socket.connectToServer();
            socket.onMessage(message -> {
                if (reachable.get()) {
                    server.send(message.text());
                } else {
                    dropped.append(message.text());
                }
            });
        });
        open("ahead", "y", "ui=0&eye=0,0,5&target=0,0,0&orthoHeight=10");

        reachable.set(false);
        drag(MouseButton.RIGHT, 60, -30);

        tab.page.waitForCondition(() -> tab.picture().patch(Rgba::isRed).x() > 259.5);
        assertAt(tab.picture().patch(Rgba::isRed), 260, 120);
        assertThat(dropped).containsPattern("\"orthoHeight\":[2-6]\\d");
        assertThat(tab.page.locator("canvas").getAttribute("data-revision")).isNull();
    }

    private void open(String id, String up, String query) {
        scene = new LiveScene(id);
        scene.configure("{'up':'" + up + "'}");
        long revision = scene.post("""
                [{'mesh':{'shape':'box','size':[0.4,0.4,0.001]},'material':{'color':'#ff0000','unlit':true}},
                 {'mesh':{'shape':'box'},'position':[-1.2,-0.6,-0.6]}]""");
        tab.page.navigate(scene.page(query));
        tab.await(revision);
    }

    private void drag(MouseButton button, int right, int down) {
        Mouse mouse = tab.page.mouse();
        mouse.move(200, 150);
        mouse.down(new Mouse.DownOptions().setButton(button));
        mouse.move(200 + right, 150 + down, new Mouse.MoveOptions().setSteps(3));
        mouse.up(new Mouse.UpOptions().setButton(button));
    }

    private static void touch(CDPSession screen, String type, String points) {
        String event = "{type:%s,touchPoints:[%s]}".formatted(type, points);
        screen.send("Input.dispatchTouchEvent", JsonParser.parseString(event).getAsJsonObject());
    }

    /** Checks the picture against the server's for the view last asked for, and finds the red square in it. */
    private Patch settled() {
        tab.settle();
        scene.assertShows(tab.picture(), LiveScene.query(tab.lastView()));
        return tab.picture().patch(Rgba::isRed);
    }

    private Vector3d vector(String name) {
        JsonNode parts = tab.lastView().get(name);
        return new Vector3d(
                parts.get(0).asDouble(), parts.get(1).asDouble(), parts.get(2).asDouble());
    }

    private static void assertAt(Patch patch, int x, int y) {
        assertThat(patch.x()).isCloseTo(x, within(1.0));
        assertThat(patch.y()).isCloseTo(y, within(1.0));
    }
}
