package dev.diorama.bench;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.diorama.cli.ModelFile;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import dev.diorama.page.Chromium;
import dev.diorama.scene.component.Camera;
import dev.diorama.thumbnail.Shot;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** three.js in one Chromium page that stays open. It draws through the system's EGL, as Diorama does. */
final class ThreeJs implements AutoCloseable {
    static final Path FOLDER = Path.of(System.getProperty("project", "."), "scripts", "peers");

    private final HttpServer files;
    private final Playwright playwright;
    private final Browser browser;
    private final Page page;
    private volatile Path models = FOLDER;

    ThreeJs() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        files = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        files.createContext("/peers/", exchange -> send(exchange, FOLDER));
        files.createContext("/models/", exchange -> send(exchange, models));
        files.start();
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("EGL_PLATFORM", "surfaceless");
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(Chromium.executable())
                        .setEnv(environment)
                        .setArgs(List.of(
                                "--use-gl=angle", "--use-angle=gl-egl", "--enable-gpu", "--ignore-gpu-blocklist")));
        page = browser.newPage();
        page.navigate(url("/peers/three.html"));
    }

    /** Calls a function of a module in scripts/peers. */
    Object call(String module, String function, Object argument) {
        return page.evaluate(
                "async argument => (await import('./" + module + "'))." + function + "(argument)", argument);
    }

    /** Another page in the same browser. */
    Page newPage(int width, int height) {
        return browser.newPage(new Browser.NewPageOptions().setViewportSize(width, height));
    }

    String driver() {
        return (String) call("draw.js", "driver", null);
    }

    Drawn draw(ModelFile model, Shot shot, int side, Color background) {
        models = model.root();
        Map<String, Object> order = Map.of(
                "url",
                        url("/models/"
                                + model.root()
                                        .toUri()
                                        .relativize(model.path().toUri())
                                        .getRawPath()),
                "side", side,
                "background", background.hex(),
                "placement",
                        DoubleStream.of(shot.placement().toMatrix().get(new double[16]))
                                .boxed()
                                .toList(),
                "eye", numbers(shot.eye()),
                "target", numbers(shot.target()),
                "fovYDeg", ((Camera.Perspective) shot.lens()).fovYDeg());
        Map<?, ?> drawn = (Map<?, ?>) call("draw.js", "draw", order);
        return new Drawn(
                Base64.getDecoder().decode((String) drawn.get("png")), ((Number) drawn.get("millis")).doubleValue());
    }

    @Override
    public void close() {
        playwright.close();
        files.stop(0);
    }

    private String url(String path) {
        return "http://localhost:" + files.getAddress().getPort() + path;
    }

    private static List<Double> numbers(Vec3 vector) {
        return List.of(vector.x(), vector.y(), vector.z());
    }

    private static void send(HttpExchange exchange, Path folder) throws IOException {
        try (exchange) {
            Path root = folder.toAbsolutePath().normalize();
            String name = exchange.getRequestURI()
                    .getRawPath()
                    .substring(exchange.getHttpContext().getPath().length());
            Path file = Path.of(URI.create(root.toUri() + name)).normalize();
            if (!file.startsWith(root) || !Files.isRegularFile(file)) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            String type = name.endsWith(".js")
                    ? "text/javascript"
                    : name.endsWith(".html") ? "text/html" : "application/octet-stream";
            exchange.getResponseHeaders().add("Content-Type", type);
            exchange.getResponseHeaders().add("Cache-Control", "no-store");
            exchange.sendResponseHeaders(200, Files.size(file));
            Files.copy(file, exchange.getResponseBody());
        }
    }
}
