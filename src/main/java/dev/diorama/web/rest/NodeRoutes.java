package dev.diorama.web.rest;

import dev.diorama.edit.Edit;
import dev.diorama.edit.NodeChange;
import dev.diorama.edit.NodeEditor;
import dev.diorama.edit.PoseBatch;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.service.Scenes;
import dev.diorama.service.asset.Assets;
import dev.diorama.service.request.Precondition;
import dev.diorama.service.request.Read;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.request.Write;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.node.BatchInput;
import dev.diorama.web.wire.node.NodeInput;
import dev.diorama.web.wire.node.NodeJson;
import dev.diorama.web.wire.node.PosesInput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.UriUtils;

@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class NodeRoutes {
    private final Scenes scenes;
    private final Assets assets;
    private final RequestBodies bodies;
    private final JsonInput json;

    NodeRoutes(Scenes scenes, Assets assets, RequestBodies bodies, JsonInput json) {
        this.scenes = scenes;
        this.assets = assets;
        this.bodies = bodies;
        this.json = json;
    }

    @GetMapping("/nodes")
    void list(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(NodeListing.PARAMETERS);
        NodeListing listing = new NodeListing(query);
        Read read = exchange.read(query);
        listing.prepare(scenes, read);
        exchange.json(scenes.read(read, (graph, time) -> {
            exchange.revision(graph.revision());
            return listing.page(graph, time);
        }));
    }

    @GetMapping("/nodes/{id}")
    void get(Exchange exchange) throws IOException {
        exchange.json(scenes.read(exchange.read(exchange.readQuery(List.of())), (graph, time) -> {
            exchange.revision(graph.revision());
            return NodeJson.of(graph, time, NodeEditor.existing(graph, exchange.path("id")));
        }));
    }

    @PostMapping("/nodes")
    void create(Exchange exchange) throws IOException {
        Write write = exchange.write().creatingScene();
        byte[] body = bodies.json(exchange);
        Receipt receipt = scenes.prepareAndWrite(write, () -> {
            List<NodeChange> changes = json.read(body, new NodeInput(assets.library())::many);
            return scene -> {
                scene.nodes().create(changes);
                return new Edit.Outcome(
                        true, changes.stream().map(NodeChange::id).toList());
            };
        });
        List<String> ids = receipt.outcome().ids();
        if (ids != null && !ids.isEmpty()) {
            // Relative, so that it holds under any proxy's prefix.
            exchange.header(HttpHeaders.LOCATION, "nodes/" + UriUtils.encode(ids.get(0), StandardCharsets.UTF_8));
        }
        exchange.answer(receipt);
    }

    @PutMapping("/nodes/{id}")
    void put(Exchange exchange) throws IOException {
        String id = exchange.path("id");
        Write write = exchange.liveWrite().creatingScene().onNode(id);
        byte[] body = bodies.json(exchange);
        exchange.answer(scenes.prepareAndWrite(write, () -> {
            List<NodeChange> changes = new NodeInput(assets.library()).whole(json.value(body), id);
            return scene -> {
                boolean created = scene.nodes().put(changes.get(0));
                for (NodeChange child : changes.subList(1, changes.size())) {
                    if (!scene.nodes().put(child) && write.precondition().forbidsReplacing()) {
                        throw Precondition.exists("Node " + Refusal.quote(child.id()));
                    }
                }
                return new Edit.Outcome(
                        created, changes.stream().map(NodeChange::id).toList());
            };
        }));
    }

    @PatchMapping("/nodes/{id}")
    void patch(Exchange exchange) throws IOException {
        String id = exchange.path("id");
        Write write = exchange.liveWrite().onNode(id);
        byte[] body = bodies.json(exchange);
        exchange.answer(scenes.prepareAndWrite(write, () -> {
            NodeChange change = new NodeInput(assets.library()).patch(json.value(body), id);
            return Edit.of(scene -> scene.nodes().patch(change));
        }));
    }

    @DeleteMapping("/nodes/{id}")
    void delete(Exchange exchange) throws IOException {
        String id = exchange.path("id");
        exchange.answer(scenes.write(
                exchange.write().onNode(id), Edit.of(scene -> scene.nodes().delete(id))));
    }

    @PostMapping("/batch")
    void batch(Exchange exchange) throws IOException {
        Write write = exchange.liveWrite().creatingScene();
        byte[] body = bodies.json(exchange);
        exchange.answer(scenes.prepareAndWrite(
                write, () -> json.read(body, ops -> BatchInput.read(ops, new NodeInput(assets.library())))));
    }

    @PostMapping("/transforms")
    void transforms(Exchange exchange) throws IOException {
        Write write = exchange.liveWrite();
        PoseBatch poses = PosesInput.read(bodies.jsonOrBinary(exchange, PosesInput::isBinary), json);
        exchange.answer(scenes.write(write, Edit.of(scene -> scene.setPoses(poses))));
    }
}
