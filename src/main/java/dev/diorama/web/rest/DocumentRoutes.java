package dev.diorama.web.rest;

import dev.diorama.guard.Limits;
import dev.diorama.json.Value;
import dev.diorama.service.Scenes;
import dev.diorama.service.asset.Assets;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.request.Write;
import dev.diorama.service.runtime.SpooledBody;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.document.DocumentInput;
import dev.diorama.web.wire.document.DocumentJson;
import java.io.IOException;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Backup and restore. */
@RestController
@RequestMapping("/api/v1/scenes/{scene}/document")
class DocumentRoutes {

    private final Scenes scenes;
    private final Assets assets;
    private final JsonInput json;
    private final Limits limits;

    DocumentRoutes(Scenes scenes, Assets assets, JsonInput json, Limits limits) {
        this.scenes = scenes;
        this.assets = assets;
        this.json = json;
        this.limits = limits;
    }

    @GetMapping
    void get(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of("assets"));
        boolean withAssets = !Boolean.FALSE.equals(query.optional("assets", Value::bool));
        DocumentJson document = scenes.read(
                exchange.read(query),
                (graph, time) ->
                        DocumentJson.of(graph, time, hash -> withAssets ? assets.file(hash) : null, assets::isNewest));
        if (withAssets) {
            scenes.read(exchange.read(query), (graph, time) -> graph.assetsInUse())
                    .forEach(assets.tiled()::requireEmbeddable);
        }
        exchange.revision(document.revision()).json(document);
    }

    @PutMapping
    void put(Exchange exchange) throws IOException {
        Write write = exchange.write().creatingScene().undoingAfter(0);
        Receipt receipt;
        try (SpooledBody body = new SpooledBody()) {
            body.appendAll(exchange.request.getInputStream(), size -> {});
            receipt = scenes.earlierReceipt(write).orElseGet(() -> restore(write, body));
        }
        exchange.answer(receipt, receipt.createdScene());
    }

    private Receipt restore(Write write, SpooledBody body) {
        DocumentInput.Document document = DocumentInput.read(body, json, assets, limits);
        return scenes.replace(write.namingAssets(document.assets()), document.edit());
    }
}
