package dev.diorama.page;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.Page;
import dev.diorama.render.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A browser tab that records what goes wrong in it, what it asks for and what it sends on the stream. */
final class Tab implements AutoCloseable {
    static final int WIDTH = 400;
    static final int HEIGHT = 300;

    /** Counts the calls to some of WebGL's functions, and the bytes given to them. */
    private static final String GL_SPY = """
            window.glCalls = {};
            window.glBytes = {};
            for (const name of ["drawElementsInstanced", "bufferSubData", "deleteVertexArray"]) {
              const original = WebGL2RenderingContext.prototype[name];
              glCalls[name] = glBytes[name] = 0;
              WebGL2RenderingContext.prototype[name] = function (...args) {
                glCalls[name]++;
                glBytes[name] += args.at(-1).byteLength ?? 0;
                return original.apply(this, args);
              };
            }""";

    final Page page;
    final List<String> errors = new ArrayList<>();
    final List<String> requests = new ArrayList<>();
    final List<JsonNode> views = new ArrayList<>();
    int acks;

    /** The API's addresses of the scenes that the test has deleted under the page. */
    final List<String> deletedScenes = new ArrayList<>();

    Tab() {
        this(new Browser.NewPageOptions().setViewportSize(WIDTH, HEIGHT));
    }

    Tab(Browser.NewPageOptions options) {
        this(Chromium.browser().newPage(options));
    }

    /** In the profile that tests share, where the scripts are cached. */
    static Tab regular(int width, int height) {
        Page page = Chromium.regular().newPage();
        page.setViewportSize(width, height);
        return new Tab(page);
    }

    private Tab(Page page) {
        this.page = page;
        page.addInitScript(GL_SPY);
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            // WebGL reports a wrong call as a warning.
            if ((message.type().equals("error") || message.text().contains("INVALID_"))
                    && !crossedDeletion(message)
                    && !crossedWrite(message)) {
                errors.add(message.text() + " at " + message.location());
            }
        });
        page.onDialog(dialog -> {
            errors.add("A script opened a dialog");
            dialog.dismiss();
        });
        page.onRequest(request -> requests.add(request.url()));
        page.onWebSocket(socket -> {
            requests.add(socket.url());
            socket.onFrameSent(frame -> record(JsonMapper.shared().readTree(frame.text())));
        });
    }

    /** A read may be on its way when its scene or its robot is deleted, and the browser itself logs every 404. */
    private boolean crossedDeletion(ConsoleMessage message) {
        return message.text().contains("status of 404")
                && (message.location().contains("/joints?under=")
                        || deletedScenes.stream()
                                .anyMatch(scene -> message.location().matches(Pattern.quote(scene) + "[/?:].*")));
    }

    /** The page sends an edit again if its node was written meanwhile, and the browser logs the first answer. */
    private static boolean crossedWrite(ConsoleMessage message) {
        return message.text().contains("status of 412") && message.location().contains("/nodes/");
    }

    private void record(JsonNode message) {
        if (message.get("type").asString().equals("view")) {
            views.add(message);
        } else if (message.get("type").asString().equals("ack")) {
            acks++;
        }
    }

    JsonNode lastView() {
        return views.get(views.size() - 1);
    }

    /** Waits until the canvas shows all of a revision, with the server's own camera. */
    void await(long revision) {
        page.waitForSelector("canvas[data-revision='" + revision + "']");
    }

    /** Lets the page take in what has happened, and waits until it has settled again. */
    void settle() {
        nextFrames();
        page.waitForSelector("canvas[data-revision]");
    }

    void nextFrames() {
        page.evaluate("async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); }");
    }

    Picture picture() {
        return Picture.of(page.screenshot());
    }

    int glCalls(String function) {
        return (int) page.evaluate("name => glCalls[name]", function);
    }

    int glBytes(String function) {
        return (int) page.evaluate("name => glBytes[name]", function);
    }

    @Override
    public void close() {
        page.close();
    }
}
