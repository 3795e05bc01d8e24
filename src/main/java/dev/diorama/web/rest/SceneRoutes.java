package dev.diorama.web.rest;

import dev.diorama.edit.Edit;
import dev.diorama.json.Value;
import dev.diorama.service.Scenes;
import dev.diorama.service.Trash;
import dev.diorama.service.asset.Assets;
import dev.diorama.service.request.Read;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.request.Write;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.Page;
import dev.diorama.web.wire.SceneInput;
import dev.diorama.web.wire.SceneJson;
import dev.diorama.web.wire.body.JsonInput;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.TreeSet;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/scenes")
class SceneRoutes {
    private final Scenes scenes;
    private final Trash trash;
    private final Assets assets;
    private final RequestBodies bodies;
    private final JsonInput json;
    private final Clock clock;

    SceneRoutes(Scenes scenes, Trash trash, Assets assets, RequestBodies bodies, JsonInput json, Clock clock) {
        this.scenes = scenes;
        this.trash = trash;
        this.assets = assets;
        this.bodies = bodies;
        this.json = json;
        this.clock = clock;
    }

    @GetMapping
    void list(Exchange exchange) throws IOException {
        Value query = exchange.query("id", "limit", "cursor");
        String only = query.optional("id", Value::text);
        exchange.json(Page.byId(
                query,
                only == null ? scenes.ids() : new TreeSet<>(scenes.ids().subSet(only, true, only, true)),
                id -> scenes.summary(id)
                        .map(scene -> SceneJson.of(id, scene, scene.clock().timeAt(clock.instant())))));
    }

    @GetMapping("/{scene}")
    void get(Exchange exchange) throws IOException {
        Read read = exchange.read(exchange.readQuery(List.of()));
        SceneJson scene = scenes.read(read, (graph, time) -> SceneJson.of(read.scene(), graph, time));
        exchange.revision(scene.revision()).json(scene);
    }

    @PutMapping("/{scene}")
    void put(Exchange exchange) throws IOException {
        Write write = exchange.write().creatingScene();
        byte[] body = bodies.json(exchange);
        Receipt receipt = scenes.prepareAndWrite(
                write,
                () -> body.length == 0
                        ? scene -> Edit.Outcome.CHANGED
                        : SceneInput.read(json.value(body), assets.library()::environment));
        exchange.answer(receipt, receipt.createdScene());
    }

    @DeleteMapping("/{scene}")
    void delete(Exchange exchange) throws IOException {
        boolean purge = Boolean.TRUE.equals(exchange.query("purge").optional("purge", Value::bool));
        Write write = exchange.terms();
        // A key that has moved the scene to the trash has not erased it.
        exchange.answer(trash.delete(purge ? write.distinctBy("purge") : write, purge));
    }
}
