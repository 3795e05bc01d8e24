package dev.diorama.web.wire.navigation;

import dev.diorama.json.Value;
import dev.diorama.navigation.tile.Agent;
import java.util.List;
import java.util.Objects;

/** Reads an agent, from a body or from query parameters. */
public final class AgentInput {
    public static final List<String> FIELDS = List.of("radius", "height", "maxClimb", "maxSlopeDeg");

    private static final double LOWEST = 0.001;
    private static final double LARGEST = 100_000;

    private AgentInput() {}

    /** What is not given is as in {@code fallback}. */
    public static Agent read(Value agent, Agent fallback) {
        return new Agent(
                number(agent, "radius", 0, LARGEST, fallback.radius()),
                number(agent, "height", LOWEST, LARGEST, fallback.height()),
                number(agent, "maxClimb", 0, LARGEST, fallback.maxClimb()),
                number(agent, "maxSlopeDeg", 0, 90, fallback.maxSlopeDeg()));
    }

    private static double number(Value agent, String field, double lowest, double highest, double fallback) {
        return Objects.requireNonNullElse(agent.optional(field, value -> value.between(lowest, highest)), fallback);
    }
}
