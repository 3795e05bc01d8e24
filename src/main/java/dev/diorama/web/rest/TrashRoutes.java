package dev.diorama.web.rest;

import dev.diorama.json.Value;
import dev.diorama.service.Trash;
import dev.diorama.service.request.Receipt;
import dev.diorama.store.Answers;
import dev.diorama.store.TrashTable;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.Preconditions;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.Page;
import dev.diorama.web.wire.body.JsonInput;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/trash")
class TrashRoutes {
    private record EntryJson(String id, String scene, Instant deletedAt, long bytes) {
        static EntryJson of(TrashTable.Entry entry) {
            return new EntryJson(entry.id(), entry.scene(), entry.deletedAt(), entry.bytes());
        }
    }

    private record RestoredJson(String scene, long revision) {}

    private final Trash trash;
    private final RequestBodies bodies;
    private final JsonInput json;

    TrashRoutes(Trash trash, RequestBodies bodies, JsonInput json) {
        this.trash = trash;
        this.bodies = bodies;
        this.json = json;
    }

    @GetMapping
    void list(Exchange exchange) throws IOException {
        Value query = exchange.query("limit", "cursor");
        int limit = Page.limit(query);
        List<TrashTable.Entry> entries = trash.list(Page.position(query, Function.identity()), limit + 1);
        exchange.json(new Page<>(
                entries.stream().limit(limit).map(EntryJson::of).toList(),
                entries.size() > limit ? Page.cursor(entries.get(limit).id()) : null));
    }

    @PostMapping("/{id}/restore")
    void restore(Exchange exchange) throws IOException {
        exchange.query();
        String id = exchange.path("id");
        Supplier<Answers.Request> once = exchange.onceWithBody();
        byte[] body = bodies.json(exchange);
        String wanted = body.length == 0
                ? null
                : json.value(body).object(List.of("scene")).optional("scene", Value::id);
        String scene = wanted != null ? wanted : trash.nameOf(id, once == null ? null : once.get());
        Receipt receipt = trash.restore(id, exchange.termsFor(scene));
        exchange.revision(receipt.revision()).json(new RestoredJson(scene, receipt.revision()));
    }

    @DeleteMapping("/{id}")
    void erase(Exchange exchange) {
        exchange.query();
        trash.erase(exchange.path("id"), Preconditions.ofTags(exchange.request), exchange.onceByRoute());
        exchange.noContent();
    }
}
