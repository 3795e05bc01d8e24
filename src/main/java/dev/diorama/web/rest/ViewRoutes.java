package dev.diorama.web.rest;

import dev.diorama.geometry.ContentHash;
import dev.diorama.guard.Ids;
import dev.diorama.guard.Limits;
import dev.diorama.render.Renderer;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.Meters;
import dev.diorama.service.Read;
import dev.diorama.service.Scenes;
import dev.diorama.view.DrawItems;
import dev.diorama.view.DrawList;
import dev.diorama.view.ViewRequest;
import dev.diorama.view.Viewer;
import dev.diorama.web.stream.StreamRequest;
import dev.diorama.web.stream.Streams;
import dev.diorama.web.wire.DrawListJson;
import dev.diorama.web.wire.Value;
import dev.diorama.web.wire.ViewInput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class ViewRoutes {
    /** Another process may draw the same revision differently. */
    private final String process = UUID.randomUUID().toString();

    private final Scenes scenes;
    private final Renderer renderer;
    private final Streams streams;
    private final Limits limits;
    private final Meters meters;

    ViewRoutes(Scenes scenes, Renderer renderer, Streams streams, Limits limits, Meters meters) {
        this.scenes = scenes;
        this.renderer = renderer;
        this.streams = streams;
        this.limits = limits;
        this.meters = meters;
    }

    @GetMapping("/draw-list")
    void drawList(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(ViewInput.fieldsAnd());
        ViewRequest view = ViewInput.read(query, limits);
        DrawList list = scenes.read(exchange.read(query), (graph, time) -> look(graph, time, view));
        exchange.revision(list.revision()).json(DrawListJson.of(list));
    }

    @GetMapping("/render.png")
    void render(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(ViewInput.fieldsAnd("antialias"));
        Read read = exchange.read(query);
        ViewRequest view = ViewInput.read(query, limits);
        boolean antialias = !Boolean.FALSE.equals(query.optional("antialias", Value::bool));
        String picture = process + view + antialias;
        if (exchange.isNotModified(scenes.read(read, (graph, time) -> tag(graph, time, picture)), "no-cache")) {
            return;
        }
        byte[] png = meters.render(() -> renderer.renderPng(
                () -> {
                    DrawList list = scenes.read(read, (graph, time) -> {
                        // The scene may have moved on since the first look at it.
                        exchange.header(HttpHeaders.ETAG, "\"" + tag(graph, time, picture) + "\"");
                        return look(graph, time, view);
                    });
                    limits.checkImageSide(
                            Math.max(list.camera().width(), list.camera().height()));
                    return list;
                },
                antialias));
        exchange.bytes(MediaType.IMAGE_PNG_VALUE, png);
    }

    @GetMapping("/stream")
    void stream(Exchange exchange) throws IOException {
        Value query = exchange.query("format", "durable");
        StreamRequest stream = new StreamRequest(
                Ids.check(exchange.path("scene")),
                "json".equals(query.optional("format", format -> format.choice("binary", "json"))),
                !Boolean.FALSE.equals(query.optional("durable", Value::bool)));
        streams.open(stream, exchange.request, exchange.response);
    }

    private DrawList look(SceneGraph graph, double time, ViewRequest view) {
        return meters.cull(() -> new Viewer().look(graph, time, view, new DrawItems()));
    }

    private static String tag(SceneGraph graph, double time, String picture) {
        String all = graph.isAnimated() ? picture + " at " + time : picture;
        return graph.revision() + "-"
                + ContentHash.of(all.getBytes(StandardCharsets.UTF_8)).substring(0, 20);
    }
}
