package dev.diorama.web.rest;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.edit.NodeEditor;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.scene.Posing;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Joint;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Write;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.Page;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.node.JointsInput;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/scenes/{scene}/joints")
class JointRoutes {
    @JsonInclude(JsonInclude.Include.ALWAYS)
    record JointJson(
            String node,
            String name,
            String type,
            double value,
            @Nullable Double min,
            @Nullable Double max,
            Joint.@Nullable Mimic mimic) {}

    private final Scenes scenes;
    private final RequestBodies bodies;
    private final JsonInput json;

    JointRoutes(Scenes scenes, RequestBodies bodies, JsonInput json) {
        this.scenes = scenes;
        this.bodies = bodies;
        this.json = json;
    }

    @GetMapping
    void list(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of("under", "limit", "cursor"));
        String under = query.optional("under", Value::text);
        long from = Objects.requireNonNullElse(Page.position(query, Long::valueOf), 0L);
        int limit = Page.limit(query);
        exchange.json(scenes.read(exchange.read(query), (graph, time) -> {
            exchange.revision(graph.revision());
            int[] nodes = IntStream.of(
                            graph.jointsUnder(under == null ? SceneGraph.ROOT : NodeEditor.existing(graph, under)))
                    .filter(node -> graph.ordinal(node) >= from)
                    .limit(limit + 1L)
                    .toArray();
            Posing posing = new Posing(graph, time);
            return new Page<>(
                    IntStream.of(nodes)
                            .limit(limit)
                            .mapToObj(node -> describe(graph, posing, node))
                            .toList(),
                    nodes.length > limit ? Page.cursor(Long.toString(graph.ordinal(nodes[limit]))) : null);
        }));
    }

    @PostMapping
    void set(Exchange exchange) throws IOException {
        Write write = exchange.liveWrite();
        exchange.answer(scenes.write(write, JointsInput.read(json.value(bodies.json(exchange)))));
    }

    private static JointJson describe(SceneGraph graph, Posing posing, int node) {
        Joint joint = Objects.requireNonNull(graph.components(node).get(Joint.TYPE));
        return new JointJson(
                graph.id(node),
                joint.nameOr(graph.id(node)),
                Names.of(joint.type()),
                posing.jointValue(node),
                joint.min(),
                joint.max(),
                joint.mimic());
    }
}
