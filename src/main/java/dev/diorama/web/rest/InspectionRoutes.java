package dev.diorama.web.rest;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import dev.diorama.view.BoundsSurvey;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.Page;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.view.ViewInput;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What a tool asks in order to show a scene's insides to a person. */
@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class InspectionRoutes {
    private record BoxJson(@Nullable String node, Vec3 min, Vec3 max, String verdict) {
        static BoxJson of(BoundsSurvey.Box box) {
            return new BoxJson(box.node(), box.bounds().min(), box.bounds().max(), Names.of(box.verdict()));
        }
    }

    private record BoxesJson(long revision, List<BoxJson> boxes, boolean truncated) {}

    private final Scenes scenes;
    private final RequestBodies bodies;
    private final JsonInput json;
    private final Limits limits;

    InspectionRoutes(Scenes scenes, RequestBodies bodies, JsonInput json, Limits limits) {
        this.scenes = scenes;
        this.bodies = bodies;
        this.json = json;
        this.limits = limits;
    }

    @PostMapping("/outline")
    void outline(Exchange exchange) throws IOException {
        Read read = exchange.read(exchange.readQuery(List.of()));
        Outline outline = new Outline(json.value(bodies.json(exchange)));
        Outline.Rows rows = scenes.read(read, (graph, time) -> outline.of(graph));
        exchange.revision(rows.revision()).json(rows);
    }

    @GetMapping("/bounds")
    void bounds(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(ViewInput.fieldsAnd("limit"));
        ViewRequest view = ViewInput.read(query, limits);
        int limit = Page.limit(query);
        BoxesJson boxes = scenes.read(exchange.read(query), (graph, time) -> {
            BoundsSurvey.Result found = BoundsSurvey.of(graph, time, view, limit);
            return new BoxesJson(
                    graph.revision(), found.boxes().stream().map(BoxJson::of).toList(), found.truncated());
        });
        exchange.revision(boxes.revision()).json(boxes);
    }
}
