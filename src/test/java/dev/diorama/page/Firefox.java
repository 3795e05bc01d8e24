package dev.diorama.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.render.Picture;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The Firefox on the PATH with one tab, driven through WebDriver BiDi. Its WebGL needs a display, so it runs under Xvfb. */
final class Firefox implements AutoCloseable, WebSocket.Listener {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final Pattern LISTENING = Pattern.compile("WebDriver BiDi listening on (ws://\\S+)");

    /** With no name resolved, nothing is fetched but the pages under test. */
    private static final String PREFERENCES = """
        user_pref("webgl.force-enabled", true);
        user_pref("network.dns.disabled", true);
        user_pref("network.captive-portal-service.enabled", false);
        user_pref("network.connectivity-service.enabled", false);
        """;

    /** What scripts have thrown or logged as errors. */
    final List<String> errors = new CopyOnWriteArrayList<>();

    private final BlockingQueue<JsonNode> answers = new LinkedBlockingQueue<>();
    private final StringBuilder message = new StringBuilder();
    private final Path profile = Files.createTempDirectory("diorama-firefox");
    private final List<Process> processes = new ArrayList<>();
    private final WebSocket socket;
    private final String tab;

    Firefox() throws IOException {
        try {
            socket = HttpClient.newHttpClient()
                    .newWebSocketBuilder()
                    .buildAsync(URI.create(start() + "/session"), this)
                    .join();
            call("session.new", Map.of("capabilities", Map.of()));
            call("session.subscribe", Map.of("events", List.of("log.entryAdded")));
            tab = call("browsingContext.create", Map.of("type", "tab"))
                    .get("context")
                    .asString();
        } catch (IOException | RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    private String start() throws IOException {
        Process xvfb = new ProcessBuilder("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        processes.add(xvfb);
        Files.writeString(profile.resolve("user.js"), PREFERENCES);
        Path log = profile.resolve("output.log");
        ProcessBuilder firefox = new ProcessBuilder(
                        "firefox", "--no-remote", "--profile", profile.toString(), "--remote-debugging-port", "0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        firefox.environment()
                .putAll(Map.of(
                        "DISPLAY",
                        ":" + xvfb.inputReader().readLine(),
                        "HOME",
                        profile.toString(),
                        "LIBGL_ALWAYS_SOFTWARE",
                        "1"));
        firefox.environment().remove("WAYLAND_DISPLAY");
        processes.add(0, firefox.start());
        for (Instant end = Instant.now().plus(PATIENCE);
                Instant.now().isBefore(end) && processes.get(0).isAlive();
                LockSupport.parkNanos(100_000_000)) {
            Matcher address = LISTENING.matcher(Files.readString(log));
            if (address.find()) {
                return address.group(1);
            }
        }
        throw new AssertionError("Firefox did not start: " + Files.readString(log));
    }

    void open(String url, int width, int height) {
        call(
                "browsingContext.setViewport",
                Map.of("context", tab, "viewport", Map.of("width", width, "height", height)));
        call("browsingContext.navigate", Map.of("context", tab, "url", url, "wait", "complete"));
    }

    /** Waits until a JavaScript expression is true. */
    void await(String condition) {
        for (Instant end = Instant.now().plus(PATIENCE);
                !evaluate("Boolean(" + condition + ")").booleanValue();
                LockSupport.parkNanos(50_000_000)) {
            assertThat(Instant.now())
                    .as(() -> condition + ", with " + errors + " and " + evaluate("document.body.innerText"))
                    .isBefore(end);
        }
    }

    /** The canvas, once it shows all of a revision. */
    Picture picture(long revision) {
        await("document.querySelector('canvas[data-revision=\"" + revision + "\"]')");
        return Picture.of(Base64.getDecoder()
                .decode(call("browsingContext.captureScreenshot", Map.of("context", tab))
                        .get("data")
                        .asString()));
    }

    JsonNode evaluate(String expression) {
        JsonNode outcome = call(
                "script.evaluate",
                Map.of("expression", expression, "target", Map.of("context", tab), "awaitPromise", true));
        assertThat(outcome.get("type").asString()).as("%s", outcome).isEqualTo("success");
        return outcome.at("/result/value");
    }

    void click(int x, int y) {
        perform(
                "pointer",
                List.of(
                        Map.of("type", "pointerMove", "x", x, "y", y),
                        Map.of("type", "pointerDown", "button", 0),
                        Map.of("type", "pointerUp", "button", 0)));
    }

    void type(String keys) {
        perform(
                "key",
                keys.chars()
                        .boxed()
                        .flatMap(key -> Stream.of("keyDown", "keyUp")
                                .map(type -> Map.of("type", type, "value", Character.toString(key))))
                        .toList());
    }

    private void perform(String device, List<?> actions) {
        call(
                "input.performActions",
                Map.of("context", tab, "actions", List.of(Map.of("type", device, "id", device, "actions", actions))));
    }

    private JsonNode call(String method, Map<String, ?> parameters) {
        socket.sendText(
                        JsonMapper.shared().writeValueAsString(Map.of("id", 1, "method", method, "params", parameters)),
                        true)
                .join();
        try {
            JsonNode answer = answers.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            assertThat(answer != null && answer.has("result"))
                    .as("%s answered %s", method, answer)
                    .isTrue();
            return answer.get("result");
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean isLast) {
        message.append(part);
        if (isLast) {
            JsonNode whole = JsonMapper.shared().readTree(message.toString());
            message.setLength(0);
            if (whole.has("id")) {
                answers.add(whole);
            } else if (whole.at("/params/level").asString("").equals("error")) {
                errors.add(whole.at("/params/text").asString(""));
            }
        }
        from.request(1);
        return null;
    }

    @Override
    public void close() throws IOException {
        for (Process process : processes) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroy();
            process.onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
        FileSystemUtils.deleteRecursively(profile);
    }
}
