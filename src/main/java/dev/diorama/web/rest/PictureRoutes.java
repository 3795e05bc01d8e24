package dev.diorama.web.rest;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Limits;
import dev.diorama.json.Value;
import dev.diorama.render.Renderer;
import dev.diorama.render.pass.Capture;
import dev.diorama.render.pass.Encoding;
import dev.diorama.render.pass.PictureOptions;
import dev.diorama.render.pass.Pixels;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Camera;
import dev.diorama.service.Navigation;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import dev.diorama.service.runtime.Meters;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.ExtraItem;
import dev.diorama.view.sensor.SensedObjects;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.wire.sensor.ArrayZip;
import dev.diorama.web.wire.sensor.CaptureInput;
import dev.diorama.web.wire.sensor.CaptureInput.Output;
import dev.diorama.web.wire.sensor.CaptureJson;
import dev.diorama.web.wire.sensor.CaptureZip;
import dev.diorama.web.wire.view.ViewInput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What the renderer makes of a view: colour, depth and ids. */
@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class PictureRoutes {
    /** A view of one revision at one time. */
    private record Sight(DrawList list, boolean openCvAxes, boolean antialias, SensedObjects objects) {}

    /** Another process may draw the same revision differently. */
    private final String process = UUID.randomUUID().toString();

    private final Scenes scenes;
    private final Navigation navigation;
    private final Renderer renderer;
    private final Limits limits;
    private final Meters meters;

    PictureRoutes(Scenes scenes, Navigation navigation, Renderer renderer, Limits limits, Meters meters) {
        this.scenes = scenes;
        this.navigation = navigation;
        this.renderer = renderer;
        this.limits = limits;
        this.meters = meters;
    }

    @GetMapping("/render.png")
    void color(Exchange exchange) throws IOException {
        answer(
                exchange,
                draw(exchange, exchange.readQuery(ViewInput.fieldsAnd("antialias")), false, PictureRoutes::colorPng));
    }

    @GetMapping("/render.jpg")
    void jpeg(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(ViewInput.fieldsAnd("antialias", "quality"));
        Encoding encoding = ViewInput.jpeg(query);
        byte[] file = draw(
                exchange,
                query,
                false,
                (sight, turn) -> encoding.of(turn.paint(sight.list, PictureOptions.ofScene(sight.antialias))));
        if (file != null) {
            exchange.bytes(encoding.mediaType(), file);
        }
    }

    @GetMapping("/depth.png")
    void depth(Exchange exchange) throws IOException {
        answer(exchange, sense(exchange, (sight, turn) -> turn.sense(sight.list).depthPng()));
    }

    @GetMapping("/ids.png")
    void ids(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(ViewInput.fieldsAnd("antialias", "instances"));
        answer(exchange, draw(exchange, query, true, (sight, turn) -> {
            SensorImage image = turn.sense(sight.list, false, sight.objects::objectOf);
            return image.idsPng(CaptureJson.legend(image));
        }));
    }

    @GetMapping("/capture")
    void capture(Exchange exchange) throws IOException {
        Value query =
                exchange.readQuery(ViewInput.fieldsAnd("antialias", "outputs", "instances", "colorFormat", "compress"));
        CaptureInput wanted = CaptureInput.read(query);
        ArrayZip capture = draw(exchange, query, true, (sight, turn) -> capture(wanted, sight, turn));
        if (capture != null) {
            exchange.header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=capture.zip");
            capture.length().ifPresent(length -> exchange.header(HttpHeaders.CONTENT_LENGTH, Long.toString(length)));
            capture.writeTo(exchange.body("application/zip"));
        }
    }

    private static ArrayZip capture(CaptureInput wanted, Sight sight, Renderer.Turn turn) {
        SensedObjects objects = sight.objects;
        boolean normals = wanted.has(Output.NORMALS);
        Pixels color = null;
        SensorImage image = null;
        if (wanted.isColorAlone()) {
            color = turn.paint(sight.list, PictureOptions.ofScene(sight.antialias));
        } else if (wanted.has(Output.COLOR)) {
            Capture both = turn.capture(sight.list, sight.antialias, normals, objects::objectOf);
            color = both.color();
            image = both.sensed();
        } else {
            image = turn.sense(sight.list, normals, objects::objectOf);
        }
        List<CaptureJson.Seen> seen = image == null || !wanted.has(Output.BOXES)
                ? null
                : CaptureJson.objects(
                        sight.list.camera(),
                        image,
                        turn.outline(objects.unhidden(), image.nodes(), objects::objectOf),
                        objects);
        List<String> nodes = image == null ? null : image.nodes();
        return CaptureZip.of(wanted, color, image, CaptureJson.of(sight.list, sight.openCvAxes, nodes, seen));
    }

    private static byte[] colorPng(Sight sight, Renderer.Turn turn) {
        return turn.paint(sight.list, PictureOptions.ofScene(sight.antialias)).png();
    }

    private static void answer(Exchange exchange, byte @Nullable [] png) throws IOException {
        if (png != null) {
            exchange.bytes(MediaType.IMAGE_PNG_VALUE, png);
        }
    }

    /** Null if the caller has the picture already, and has been told so. */
    private <T> @Nullable T sense(Exchange exchange, BiFunction<Sight, Renderer.Turn, T> work) {
        return draw(exchange, exchange.readQuery(ViewInput.fieldsAnd("antialias")), true, work);
    }

    private <T> @Nullable T draw(
            Exchange exchange, Value query, boolean isSensor, BiFunction<Sight, Renderer.Turn, T> work) {
        Read read = exchange.read(query);
        ViewRequest asked = ViewInput.read(query, limits);
        ViewRequest view = isSensor ? asked.sensed() : asked;
        boolean antialias = !Boolean.FALSE.equals(query.optional("antialias", Value::bool));
        CaptureInput wanted = CaptureInput.read(query);
        ExtraItem navmesh = !isSensor && ViewInput.showsNavmesh(query)
                ? navigation.draw(read, view.selection().exclude())
                : null;
        String picture = process
                + view
                + antialias
                + wanted
                + query.json().path("quality")
                + (navmesh == null ? "" : navmesh.part().geometry().mesh().hash());
        if (exchange.isNotModified(scenes.read(read, (graph, time) -> tag(graph, time, picture)), "no-cache")) {
            return null;
        }
        return meters.render(() -> Levels.awaiting(
                view,
                navmesh,
                meters,
                reader -> renderer.inTurn(read.scene(), turn -> {
                    Optional<Sight> sight = scenes.read(read, (graph, time) -> {
                        // The scene may have moved on since it was first read.
                        exchange.header(HttpHeaders.ETAG, "\"" + tag(graph, time, picture) + "\"");
                        return reader.read(graph, time).map(list -> sight(graph, view, list, antialias, wanted));
                    });
                    sight.ifPresent(seen -> ViewRoutes.warn(exchange, seen.list));
                    return sight.map(seen -> work.apply(seen, turn));
                })));
    }

    /** A camera node's intrinsics can give a size that no parameter did. */
    private Sight sight(SceneGraph graph, ViewRequest view, DrawList list, boolean antialias, CaptureInput wanted) {
        limits.checkImageSide(Math.max(list.camera().width(), list.camera().height()));
        return new Sight(
                list,
                hasOpenCvAxes(graph, view),
                antialias,
                new SensedObjects(graph, view, list, wanted.tag(), wanted.has(Output.BOXES)));
    }

    private static boolean hasOpenCvAxes(SceneGraph graph, ViewRequest view) {
        Camera camera = view.camera() == null
                ? null
                : graph.components(graph.find(view.camera())).get(Camera.TYPE);
        return camera != null && camera.openCvAxes();
    }

    private static String tag(SceneGraph graph, double time, String picture) {
        String all = graph.isAnimated() ? picture + " at " + time : picture;
        return graph.revision() + "-"
                + ContentHash.of(all.getBytes(StandardCharsets.UTF_8)).substring(0, 20);
    }
}
