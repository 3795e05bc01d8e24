package dev.diorama.web.rest;

import dev.diorama.guard.Ids;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.Scenes;
import dev.diorama.service.access.Permit;
import dev.diorama.service.asset.Asset;
import dev.diorama.service.asset.Assets;
import dev.diorama.service.asset.Imports;
import dev.diorama.service.request.Precondition;
import dev.diorama.service.request.Read;
import dev.diorama.store.Answers;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.ModelBodies;
import dev.diorama.web.rest.exchange.Preconditions;
import dev.diorama.web.wire.AssetJson;
import dev.diorama.web.wire.Page;
import java.io.IOException;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/assets")
class AssetRoutes {
    private final Assets assets;
    private final Scenes scenes;
    private final ModelBodies bodies;
    private final Imports imports;

    AssetRoutes(Assets assets, Scenes scenes, ModelBodies bodies, Imports imports) {
        this.imports = imports;
        this.assets = assets;
        this.scenes = scenes;
        this.bodies = bodies;
    }

    @GetMapping
    void list(Exchange exchange) throws IOException {
        exchange.json(Page.byId(
                exchange.query("limit", "cursor"),
                assets.ids(),
                id -> assets.find(id).map(asset -> AssetJson.of(id, asset))));
    }

    @GetMapping("/{id}")
    void get(Exchange exchange) throws IOException {
        exchange.query();
        String id = exchange.path("id");
        answer(exchange, 200, id, assets.get(id));
    }

    @PutMapping("/{id}")
    void put(Exchange exchange) throws IOException {
        Value query = exchange.query("entry", "durable");
        String entry = query.optional("entry", Value::text);
        String id = Ids.check(exchange.path("id"));
        Answers.Request once = exchange.onceByRoute();
        Precondition precondition = Preconditions.ofTags(exchange.request);
        boolean durable = Exchange.isDurable(query);
        Assets.Stored stored;
        try (Imports.Import progress = imports.start(id)) {
            stored = bodies.read(
                    exchange,
                    entry,
                    progress,
                    file -> assets.put(id, file, precondition, once, durable),
                    (file, hash) ->
                            assets.put(id, assets.tiled().keep(file, hash, progress), precondition, once, durable));
        }
        answer(exchange, stored.created() ? 201 : 200, id, stored.asset());
    }

    private static void answer(Exchange exchange, int status, String id, Asset asset) throws IOException {
        exchange.header(HttpHeaders.ETAG, "\"" + asset.hash() + "\"")
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .json(status, AssetJson.of(id, asset));
    }

    @DeleteMapping("/{id}")
    void delete(Exchange exchange) {
        exchange.query();
        String id = exchange.path("id");
        Optional<String> user =
                assets.deleteUnlessUsed(id, Preconditions.ofTags(exchange.request), exchange.onceByRoute());
        if (user.isPresent()) {
            throw usedIn(user.get(), id);
        }
        exchange.noContent();
    }

    /** The store knows only which scene uses an asset. */
    private Refusal usedIn(String scene, String id) {
        if (!Permit.current().opens(scene)) {
            return Refusal.conflict(
                    "Asset " + Refusal.quote(id) + " is used in a scene that this token does not open.");
        }
        String user = scenes.readIfPresent(Read.now(scene), (graph, time) -> {
                    int node = graph.anyUserOf(id);
                    return node == SceneGraph.NONE ? "" : " by node " + Refusal.quote(graph.id(node));
                })
                .orElse("");
        return Refusal.conflict(
                "Asset " + Refusal.quote(id) + " is used" + user + " in scene " + Refusal.quote(scene) + ".");
    }
}
