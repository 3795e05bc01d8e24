package dev.diorama.web.rest;

import dev.diorama.guard.Ids;
import dev.diorama.service.Assets;
import dev.diorama.service.Scenes;
import dev.diorama.web.wire.AssetJson;
import dev.diorama.web.wire.Page;
import java.io.IOException;
import java.util.Optional;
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
    private final Bodies bodies;

    AssetRoutes(Assets assets, Scenes scenes, Bodies bodies) {
        this.assets = assets;
        this.scenes = scenes;
        this.bodies = bodies;
    }

    @GetMapping
    void list(Exchange exchange) throws IOException {
        exchange.json(Page.byId(
                exchange.query("limit", "cursor"),
                assets.all().navigableKeySet(),
                id -> Optional.ofNullable(assets.all().get(id)).map(asset -> AssetJson.of(id, asset))));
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
        Assets.Stored stored = assets.put(id, bodies.file(exchange));
        exchange.json(stored.created() ? 201 : 200, AssetJson.of(id, stored.asset()));
    }

    @DeleteMapping("/{id}")
    void delete(Exchange exchange) {
        exchange.query();
        assets.delete(exchange.path("id"), scenes);
        exchange.noContent();
    }
}
