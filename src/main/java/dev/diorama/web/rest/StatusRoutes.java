package dev.diorama.web.rest;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.render.Renderer;
import dev.diorama.render.RendererStatus;
import dev.diorama.store.database.Database;
import dev.diorama.web.rest.exchange.Exchange;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.info.BuildProperties;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StatusRoutes {
    private record Status(@Nullable String version, String store, RendererJson renderer) {}

    private record RendererJson(
            boolean available,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String name,

            boolean hardware,
            @Nullable String problem) {}

    private final BuildProperties build;
    private final Database database;
    private final Renderer renderer;

    StatusRoutes(BuildProperties build, Database database, Renderer renderer) {
        this.build = build;
        this.database = database;
        this.renderer = renderer;
    }

    @GetMapping("/api/v1/status")
    void status(Exchange exchange) throws IOException {
        exchange.query();
        RendererStatus device = renderer.status();
        exchange.json(new Status(
                build.getVersion(),
                database.kind(),
                new RendererJson(device.available(), device.name(), device.hardware(), device.problem())));
    }
}
