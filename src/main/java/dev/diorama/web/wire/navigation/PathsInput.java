package dev.diorama.web.wire.navigation;

import dev.diorama.codec.CommonForms;
import dev.diorama.json.Value;
import dev.diorama.navigation.Trip;
import dev.diorama.navigation.tile.Agent;
import java.util.List;
import java.util.Set;

/** Reads the body of a request for one path or for many. Beside {@code paths}, an agent and exclusions hold for them all. */
public record PathsInput(List<Trip> trips, Set<String> exclude, boolean isBatch) {
    private static final List<String> TRIP = List.of("from", "to", "agent", "exclude");

    public static PathsInput read(Value body) {
        body.object(List.of("from", "to", "agent", "exclude", "paths"));
        body.atMostOne("paths", "from");
        body.atMostOne("paths", "to");
        Value paths = body.get("paths");
        if (paths == null) {
            return new PathsInput(List.of(trip(body, Agent.DEFAULT)), Set.of(), false);
        }
        Agent common = agent(body, Agent.DEFAULT);
        return new PathsInput(
                paths.elements().stream()
                        .map(path -> trip(path.object(TRIP), common))
                        .toList(),
                Set.copyOf(CommonForms.excluded(body)),
                true);
    }

    private static Trip trip(Value trip, Agent fallback) {
        return new Trip(
                end(trip.required("from")),
                end(trip.required("to")),
                agent(trip, fallback),
                Set.copyOf(CommonForms.excluded(trip)));
    }

    private static Agent agent(Value holder, Agent fallback) {
        return holder.merged(
                "agent", fallback, fallback, agent -> AgentInput.read(agent.object(AgentInput.FIELDS), fallback));
    }

    private static Trip.End end(Value end) {
        end.expect(end.json().isString() || end.json().isArray(), "a point such as [1, 0, 2], or a node's id");
        return end.json().isString()
                ? new Trip.AtNode(end.text(), end.pointer())
                : new Trip.AtPoint(end.vector(), end.pointer());
    }
}
