package dev.diorama.web.rest;

import dev.diorama.guard.Ids;
import dev.diorama.guard.Refusal;
import dev.diorama.service.Scenes;
import dev.diorama.service.access.Permit;
import dev.diorama.service.request.Read;
import dev.diorama.web.access.Access;
import dev.diorama.web.events.Events;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.ActionInput;
import dev.diorama.web.wire.body.JsonInput;
import java.io.IOException;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class EventRoutes {
    private static final String LAST_EVENT_ID = "Last-Event-ID";

    private final Events events;
    private final Scenes scenes;
    private final RequestBodies bodies;
    private final JsonInput json;

    EventRoutes(Events events, Scenes scenes, RequestBodies bodies, JsonInput json) {
        this.events = events;
        this.scenes = scenes;
        this.bodies = bodies;
        this.json = json;
    }

    @GetMapping("/events")
    void listen(Exchange exchange) throws IOException {
        Long lastSeen = exchange.query("after").optional("after", after -> after.whole(0, Read.HIGHEST_REVISION));
        if (lastSeen != null) {
            Permit.current().requireHistory();
        }
        // A browser that reconnects keeps its URL, so the header is the newer of the two.
        String header = exchange.request.getHeader(LAST_EVENT_ID);
        if (header != null && !header.isBlank() && Permit.current().seesHistory()) {
            if (!header.strip().matches("\\d{1,18}")) {
                throw Refusal.unparseable(
                        LAST_EVENT_ID + " takes a revision, such as 12, and not " + Refusal.quote(header) + ".");
            }
            lastSeen = Long.valueOf(header.strip());
        }
        events.listen(Ids.check(exchange.path("scene")), lastSeen, exchange.request, exchange.response);
    }

    @PostMapping("/events")
    void report(Exchange exchange) throws IOException {
        exchange.query();
        ActionInput action = ActionInput.read(json.value(bodies.json(exchange)));
        if (action instanceof ActionInput.Drag) {
            Access.of(exchange.request.getUserPrincipal()).checkWrite();
        }
        String scene = exchange.path("scene");
        // The node is not looked for: a page shows a moment ago, and its report must not be lost to a deletion.
        scenes.read(Read.now(scene), (graph, time) -> graph.revision());
        events.report(scene, action);
        exchange.noContent();
    }
}
