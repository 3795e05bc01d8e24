package dev.diorama.web.rest;

import dev.diorama.guard.Ids;
import dev.diorama.guard.Limits;
import dev.diorama.json.Value;
import dev.diorama.service.Navigation;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import dev.diorama.service.runtime.Meters;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.ExtraItem;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.stream.StreamRequest;
import dev.diorama.web.stream.Streams;
import dev.diorama.web.wire.view.DrawListJson;
import dev.diorama.web.wire.view.ViewInput;
import java.io.IOException;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class ViewRoutes {
    private final Scenes scenes;
    private final Navigation navigation;

    private final Streams streams;
    private final Limits limits;
    private final Meters meters;

    ViewRoutes(Scenes scenes, Navigation navigation, Streams streams, Limits limits, Meters meters) {
        this.scenes = scenes;
        this.navigation = navigation;

        this.streams = streams;
        this.limits = limits;
        this.meters = meters;
    }

    @GetMapping("/draw-list")
    void drawList(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(ViewInput.fieldsAnd());
        ViewRequest view = ViewInput.read(query, limits);
        Read read = exchange.read(query);
        ExtraItem navmesh = ViewInput.showsNavmesh(query)
                ? navigation.draw(read, view.selection().exclude())
                : null;
        DrawList list = Levels.awaiting(view, navmesh, meters, reader -> scenes.read(read, reader));
        warn(exchange, list);
        exchange.revision(list.revision()).json(DrawListJson.of(list));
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

    static void warn(Exchange exchange, DrawList list) {
        List<String> warnings = list.lighting().warnings();
        if (!warnings.isEmpty()) {
            exchange.warn(warnings);
        }
    }
}
