package dev.diorama.web.rest;

import dev.diorama.edit.NodeEditor;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Spaces;
import dev.diorama.service.Scenes;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.query.Conversion;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** One node's space as another sees it. */
@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class SpaceRoutes {
    private final Scenes scenes;
    private final RequestBodies bodies;
    private final JsonInput json;

    SpaceRoutes(Scenes scenes, RequestBodies bodies, JsonInput json) {
        this.scenes = scenes;
        this.bodies = bodies;
        this.json = json;
    }

    @GetMapping("/relative")
    void relative(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of("node", "frame"));
        String node = query.optional("node", Value::text);
        if (node == null) {
            throw Refusal.invalid("The query parameter 'node' is needed.");
        }
        exchange.json(read(exchange, query, node, query.optional("frame", Value::text), Conversion.Relative::of));
    }

    @PostMapping("/convert")
    void convert(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of());
        Conversion conversion = new Conversion(json.value(bodies.json(exchange)));
        exchange.json(read(exchange, query, conversion.from(), conversion.to(), conversion::prepare)
                .get());
    }

    private <T> T read(
            Exchange exchange, Value query, @Nullable String from, @Nullable String to, Function<Spaces, T> reader) {
        return scenes.read(exchange.read(query), (graph, time) -> {
            exchange.revision(graph.revision());
            return reader.apply(new Spaces(graph.at(time), space(graph, from), space(graph, to)));
        });
    }

    private static int space(SceneGraph graph, @Nullable String id) {
        return id == null || id.isEmpty() ? SceneGraph.ROOT : NodeEditor.existing(graph, id);
    }
}
