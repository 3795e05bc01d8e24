package dev.diorama.web.rest;

import dev.diorama.guard.Ids;
import dev.diorama.service.Assets;
import dev.diorama.store.Answers;
import dev.diorama.web.wire.AssetJson;
import dev.diorama.web.wire.Page;
import java.io.IOException;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/assets")
class AssetRoutes {
    private final Assets assets;
    private final Bodies bodies;

    AssetRoutes(Assets assets, Bodies bodies) {
        this.assets = assets;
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
        exchange.json(AssetJson.of(id, assets.get(id)));
    }

    @PutMapping("/{id}")
    void put(Exchange exchange) throws IOException {
        exchange.query();
        String id = Ids.check(exchange.path("id"));
        Answers.Request once = exchange.onceByRoute();
        Assets.Stored stored = assets.put(id, bodies.file(exchange), once);
        exchange.json(stored.created() ? 201 : 200, AssetJson.of(id, stored.asset()));
    }

    @DeleteMapping("/{id}")
    void delete(Exchange exchange) {
        exchange.query();
        assets.delete(exchange.path("id"), exchange.onceByRoute());
        exchange.noContent();
    }
}
