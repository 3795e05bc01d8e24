package dev.diorama.web.rest;

import dev.diorama.codec.CommonForms;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.json.Value;
import dev.diorama.navigation.Navigator;
import dev.diorama.navigation.search.Path;
import dev.diorama.navigation.tile.Agent;
import dev.diorama.service.Navigation;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.mesh.MeshJson;
import dev.diorama.web.wire.navigation.AgentInput;
import dev.diorama.web.wire.navigation.PathsInput;
import dev.diorama.web.wire.navigation.PathsJson;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Paths, and the surface that they run on. */
@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class NavigationRoutes {
    private final Navigation navigation;
    private final RequestBodies bodies;
    private final JsonInput json;

    NavigationRoutes(Navigation navigation, RequestBodies bodies, JsonInput json) {
        this.navigation = navigation;
        this.bodies = bodies;
        this.json = json;
    }

    @PostMapping("/path")
    void path(Exchange exchange) throws IOException {
        PathsInput input = PathsInput.read(json.value(bodies.json(exchange)));
        Navigator.Answer<List<Path>> answer =
                navigation.paths(exchange.read(exchange.readQuery(List.of())), input.trips(), input.exclude());
        exchange.revision(answer.revision()).json(PathsJson.of(answer, input.isBatch()));
    }

    @GetMapping("/navmesh")
    void navmesh(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(Stream.concat(AgentInput.FIELDS.stream(), Stream.of("exclude", "format"))
                .toList());
        MeshRoutes.Format format = MeshRoutes.format(query);
        Navigator.Answer<Mesh> answer = navigation.surface(
                exchange.read(query), AgentInput.read(query, Agent.DEFAULT), CommonForms.excluded(query));
        MeshRoutes.send(
                exchange.revision(answer.revision()),
                format,
                MeshJson.drawn(answer.value().hash(), answer.value()));
    }
}
