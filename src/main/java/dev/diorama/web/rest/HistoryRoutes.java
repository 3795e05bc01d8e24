package dev.diorama.web.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.diorama.edit.Edit;
import dev.diorama.json.Value;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.History;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import dev.diorama.service.request.Write;
import dev.diorama.store.Revision;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.Page;
import dev.diorama.web.wire.body.JsonInput;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class HistoryRoutes {
    private record RevisionJson(
            long revision,
            Instant committedAt,
            double time,
            boolean posesOnly,
            @Nullable String author) {
        static RevisionJson of(Revision kept) {
            return new RevisionJson(kept.number(), kept.committedAt(), kept.time(), kept.posesOnly(), kept.author());
        }
    }

    private record RevisionPage(
            @JsonUnwrapped Page<RevisionJson> page,
            @Nullable Instant keptSince) {}

    private final Scenes scenes;
    private final History history;
    private final RequestBodies bodies;
    private final JsonInput json;

    HistoryRoutes(Scenes scenes, History history, RequestBodies bodies, JsonInput json) {
        this.scenes = scenes;
        this.history = history;
        this.bodies = bodies;
        this.json = json;
    }

    @GetMapping("/revisions")
    void list(Exchange exchange) throws IOException {
        Value query = exchange.query("limit", "cursor");
        int limit = Page.limit(query);
        long newest = requireNonNullElse(Page.position(query, Long::valueOf), Long.MAX_VALUE);
        List<Revision> kept = history.list(exchange.path("scene"), newest, limit + 1);
        exchange.json(new RevisionPage(
                new Page<>(
                        kept.stream().limit(limit).map(RevisionJson::of).toList(),
                        kept.size() > limit
                                ? Page.cursor(Long.toString(kept.get(limit).number()))
                                : null),
                history.keptSince(exchange.path("scene"))));
    }

    @PostMapping("/revert")
    void revert(Exchange exchange) throws IOException {
        Write write = exchange.write();
        Value body = json.value(bodies.json(exchange)).object(List.of("revision"));
        long revision = body.required("revision").whole(0, Read.HIGHEST_REVISION);
        exchange.answer(scenes.prepareAndWrite(write.undoingAfter(revision), () -> {
            SceneGraph past = history.at(write.scene(), revision);
            return Edit.of(scene -> scene.become(past));
        }));
    }
}
