package dev.diorama.web.rest;

import dev.diorama.guard.Limits;
import dev.diorama.json.Value;
import dev.diorama.query.Hit;
import dev.diorama.query.Pending;
import dev.diorama.query.Picker;
import dev.diorama.query.QueryLimits;
import dev.diorama.query.Raycast;
import dev.diorama.query.Scope;
import dev.diorama.service.Scenes;
import dev.diorama.service.runtime.Settings;
import dev.diorama.view.PixelView;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.query.PickInput;
import dev.diorama.web.wire.query.QueryInput;
import dev.diorama.web.wire.query.QueryJson;
import dev.diorama.web.wire.query.RaysInput;
import dev.diorama.web.wire.view.ViewInput;
import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class QueryRoutes {
    private record Started<T>(long revision, double time, Pending<T> rest) {}

    private final Scenes scenes;
    private final RequestBodies bodies;
    private final JsonInput json;
    private final Limits limits;
    private final QueryLimits queryLimits;

    QueryRoutes(Scenes scenes, RequestBodies bodies, JsonInput json, Limits limits, Settings settings) {
        this.bodies = bodies;
        this.json = json;
        this.scenes = scenes;
        this.limits = limits;
        this.queryLimits = settings.limits().toQueryLimits();
    }

    @GetMapping("/pick")
    void pick(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(ViewInput.fieldsAnd("x", "y", "all", "tolerance", "antialias"));
        PickInput pick = PickInput.read(query);
        ViewRequest view = ViewInput.read(query, limits).with(CullOptions.NONE);
        PixelView seen = scenes.read(
                exchange.read(query),
                (graph, time) -> PixelView.of(graph, time, view, pick.x(), pick.y(), pick.tolerance()));
        List<Hit> hits = Picker.pick(seen, pick.x(), pick.y(), pick.tolerance(), pick.all(), queryLimits);
        exchange.revision(seen.revision()).json(new QueryJson(seen.revision(), seen.time()).hits(hits));
    }

    @PostMapping("/raycast")
    void raycast(Exchange exchange) throws IOException {
        RaysInput input = json.read(bodies.json(exchange), body -> RaysInput.read(body, queryLimits));
        answer(
                exchange,
                new QueryInput<>(input.selection(), input.includeHidden(), scope -> Raycast.start(scope, input.rays())),
                (out, results) -> input.isBatch() ? out.results(results) : out.hits(results.get(0)));
    }

    @PostMapping("/overlaps")
    void overlaps(Exchange exchange) throws IOException {
        answer(exchange, QueryInput.overlaps(body(exchange)), QueryJson::ids);
    }

    @PostMapping("/collisions")
    void collisions(Exchange exchange) throws IOException {
        answer(exchange, QueryInput.collisions(body(exchange)), QueryJson::pairs);
    }

    @PostMapping("/distance")
    void distance(Exchange exchange) throws IOException {
        answer(exchange, QueryInput.distance(body(exchange)), QueryJson::distance);
    }

    @PostMapping("/nearest")
    void nearest(Exchange exchange) throws IOException {
        answer(exchange, QueryInput.nearest(body(exchange)), QueryJson::nearest);
    }

    private Value body(Exchange exchange) throws IOException {
        return json.value(bodies.json(exchange));
    }

    /** Only a query's first step holds the scene's lock. */
    private <T> void answer(Exchange exchange, QueryInput<T> query, BiFunction<QueryJson, T, Object> form)
            throws IOException {
        Started<T> started = scenes.read(
                exchange.read(exchange.readQuery(List.of())),
                (graph, time) -> new Started<>(
                        graph.revision(),
                        time,
                        query.start()
                                .apply(new Scope(graph, time, query.selection(), query.includeHidden(), queryLimits))));
        Object answer = form.apply(
                new QueryJson(started.revision(), started.time()),
                started.rest().finish());
        exchange.revision(started.revision()).json(answer);
    }
}
