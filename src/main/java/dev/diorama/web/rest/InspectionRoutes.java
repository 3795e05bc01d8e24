package dev.diorama.web.rest;

import dev.diorama.service.Read;
import dev.diorama.service.Scenes;
import dev.diorama.web.wire.JsonInput;
import java.io.IOException;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What a tool asks in order to show a scene's insides to a person. */
@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class InspectionRoutes {
    private final Scenes scenes;
    private final Bodies bodies;
    private final JsonInput json;

    InspectionRoutes(Scenes scenes, Bodies bodies, JsonInput json) {
        this.scenes = scenes;
        this.bodies = bodies;
        this.json = json;
    }

    @PostMapping("/outline")
    void outline(Exchange exchange) throws IOException {
        Read read = exchange.read(exchange.readQuery(List.of()));
        Outline outline = new Outline(json.value(bodies.json(exchange)));
        Outline.Rows rows = scenes.read(read, (graph, time) -> outline.of(graph));
        exchange.revision(rows.revision()).json(rows);
    }
}
