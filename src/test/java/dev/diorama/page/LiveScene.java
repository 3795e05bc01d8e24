package dev.diorama.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.render.Picture;
import dev.diorama.web.Answer;
import dev.diorama.web.EventClient;
import dev.diorama.web.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;

/** A scene on a running server. Writes answer with their revision; a view is given as query parameters. */
final class LiveScene {
    /** These tests' own, so that its home page lists only their scenes. Its scripts may be cached without asking. */
    static final TestServer SERVER = TestServer.start(
            "--diorama.showcase=false",
            "--spring.web.resources.cache.cachecontrol.no-cache=false",
            "--spring.web.resources.cache.cachecontrol.max-age=1h");

    private static final double LEAST_PSNR = 40;
    private static final String SIZE = "width=" + Tab.WIDTH + "&height=" + Tab.HEIGHT;

    private final TestServer server;
    private final String id;
    private final String path;

    LiveScene(String id) {
        this(SERVER, id);
    }

    LiveScene(TestServer server, String id) {
        this.server = server;
        this.id = UriUtils.encode(id, UTF_8);
        this.path = "/scenes/" + this.id;
    }

    /** The placement and lens of a camera or a view message. */
    static String query(JsonNode view) {
        return Stream.of("eye", "target", "up", "fovYDeg", "orthoHeight")
                .filter(view::has)
                .map(name -> name + "=" + view.get(name).toString().replaceAll("[\\[\\]]", ""))
                .collect(joining("&"));
    }

    String page(String query) {
        return server.url("/view/" + id + "?" + query);
    }

    long configure(String settings) {
        return server.put(path, settings).revision();
    }

    void upload(String asset, byte[] file) {
        server.put("/assets/" + asset, file).ok();
    }

    long putMesh(String mesh, String json) {
        return server.put(path + "/meshes/" + mesh, json).revision();
    }

    long patchMesh(String mesh, String json) {
        return server.patch(path + "/meshes/" + mesh, json).revision();
    }

    long post(String nodes) {
        return server.post(path + "/nodes", nodes).revision();
    }

    long post(String route, String json) {
        return server.post(path + route, json).revision();
    }

    long patch(String node, String changes) {
        return server.patch(path + "/nodes/" + node, changes).revision();
    }

    long delete(String node) {
        return server.delete(path + "/nodes/" + node).revision();
    }

    Answer get(String route) {
        return server.get(path + route);
    }

    /** A missing node if there is none. */
    JsonNode node(String node) {
        return get("/nodes?id=" + UriUtils.encode(node, UTF_8)).json().at("/items/0");
    }

    EventClient events() {
        return new EventClient(server, path + "/events");
    }

    /** Deletes it while a tab shows it. */
    void removeUnder(Tab tab) {
        tab.deletedScenes.add(server.url("/api/v1" + path));
        server.delete(path).ok();
    }

    /** The view that frames the scene as it is now. */
    String framing() {
        return query(server.get(path + "/draw-list?maxItems=0&" + SIZE).json().required("camera"));
    }

    JsonNode drawList(String view) {
        return server.get(path + "/draw-list?" + SIZE + "&" + view).json();
    }

    Picture png(String view) {
        return new Picture(server.get(path + "/render.png?" + SIZE + (view.isEmpty() ? "" : "&" + view))
                .image());
    }

    /** The node at each pixel, by row and column; null for the background. */
    String[][] ids(String view) {
        byte[] png = get("/ids.png?" + SIZE + "&" + view).ok().bytes();
        String text = new String(png, StandardCharsets.ISO_8859_1);
        int chunk = text.indexOf("tEXtnodes");
        JsonNode legend = Answer.parse(
                text.substring(chunk + 10, chunk + 4 + ByteBuffer.wrap(png).getInt(chunk - 4)));
        Picture numbers = Picture.of(png);
        String[][] ids = new String[Tab.HEIGHT][Tab.WIDTH];
        for (int y = 0; y < Tab.HEIGHT; y++) {
            for (int x = 0; x < Tab.WIDTH; x++) {
                ids[y][x] = legend.path(String.valueOf(
                                numbers.at(x, y).red() + 256 * numbers.at(x, y).green()))
                        .stringValue(null);
            }
        }
        return ids;
    }

    JsonNode pick(String view, int x, int y) {
        return get("/pick?all=true&" + SIZE + "&" + view + "&x=" + x + "&y=" + y)
                .json()
                .get("hits");
    }

    JsonNode raycast(String body) {
        return server.post(path + "/raycast", body).json();
    }

    /** Checks a screenshot against the server's picture, which must not be blank. Both are kept to be looked at. */
    void assertShows(Picture screenshot, String view) {
        assertShows(screenshot, view, LEAST_PSNR);
    }

    void assertShows(Picture screenshot, String view, double leastPsnr) {
        Picture rendered = png(view);
        keep(screenshot, "page");
        keep(rendered, "server");
        Picture.Rgba corner = rendered.at(0, 0);
        assertThat(rendered.patch(pixel -> !pixel.equals(corner)).area()).isGreaterThan(500);
        assertThat(screenshot.psnr(rendered))
                .as("PSNR of target/pictures/%s-*.png", id)
                .isGreaterThanOrEqualTo(leastPsnr);
    }

    private void keep(Picture picture, String side) {
        try {
            Path folder = Files.createDirectories(Path.of("target", "pictures"));
            ImageIO.write(
                    picture.image(),
                    "png",
                    folder.resolve(id + "-" + side + ".png").toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
