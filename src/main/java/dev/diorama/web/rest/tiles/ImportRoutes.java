package dev.diorama.web.rest.tiles;

import dev.diorama.json.Names;
import dev.diorama.service.asset.Imports;
import dev.diorama.web.rest.exchange.Exchange;
import java.io.IOException;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** How far the imports of tiled models have got. */
@RestController
class ImportRoutes {
    record Listed(String asset, String stage, double progress) {}

    record Listing(List<Listed> items) {}

    private final Imports imports;

    ImportRoutes(Imports imports) {
        this.imports = imports;
    }

    @GetMapping("/api/v1/imports")
    void list(Exchange exchange) throws IOException {
        exchange.query();
        exchange.header(HttpHeaders.CACHE_CONTROL, "no-store")
                .json(new Listing(imports.list().stream()
                        .map(state -> new Listed(state.asset(), Names.of(state.stage()), state.progress()))
                        .toList()));
    }
}
