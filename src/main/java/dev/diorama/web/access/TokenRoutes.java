package dev.diorama.web.access;

import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.service.access.NamedTokens;
import dev.diorama.store.token.NamedToken;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.Page;
import dev.diorama.web.wire.body.JsonInput;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/tokens")
class TokenRoutes {
    private final NamedTokens tokens;
    private final RequestBodies bodies;
    private final JsonInput json;
    private final Clock clock;

    TokenRoutes(NamedTokens tokens, RequestBodies bodies, JsonInput json, Clock clock) {
        this.tokens = tokens;
        this.bodies = bodies;
        this.json = json;
        this.clock = clock;
    }

    @GetMapping
    void list(Exchange exchange) throws IOException {
        if (Access.of(exchange.request.getUserPrincipal()) != Access.WRITE) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, "Only a token that may write to every scene lists the tokens.");
        }
        Value query = exchange.query("limit", "cursor");
        int limit = Page.limit(query);
        List<NamedToken> found = tokens.list(Page.position(query, TokenRoutes::checkedId), limit + 1);
        exchange.header(HttpHeaders.CACHE_CONTROL, "no-store")
                .json(new Page<>(
                        found.stream()
                                .limit(limit)
                                .map(token -> TokenJson.of(token, null))
                                .toList(),
                        found.size() > limit ? Page.cursor(found.get(limit).id()) : null));
    }

    @PostMapping
    void create(Exchange exchange) throws IOException {
        exchange.query();
        NamedTokens.Terms terms = TokenJson.read(json.value(bodies.json(exchange)), clock.instant());
        String secret = NamedSecret.generate();
        NamedToken token = tokens.create(terms, NamedSecret.hashOf(secret));
        exchange.header(HttpHeaders.CACHE_CONTROL, "no-store").json(201, TokenJson.of(token, secret));
    }

    @DeleteMapping("/{id}")
    void revoke(Exchange exchange) {
        exchange.query();
        tokens.revoke(exchange.path("id"));
        exchange.noContent();
    }

    private static String checkedId(String position) {
        if (!NamedTokens.isId(position)) {
            throw new IllegalArgumentException(position);
        }
        return position;
    }
}
