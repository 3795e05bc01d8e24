package dev.diorama.navigation;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.navigation.tile.Agent;
import java.util.HashSet;
import java.util.Set;

/** A request for one path. {@code exclude} names the subtrees that are in nobody's way. */
public record Trip(End from, End to, Agent agent, Set<String> exclude) {
    /** One end of a trip. */
    public sealed interface End {
        /** Where the request has it, as a JSON Pointer. */
        String pointer();
    }

    /** A point in the world. */
    public record AtPoint(Vec3 point, String pointer) implements End {}

    /** The bottom centre of a node's bounds. The node is no obstacle. */
    public record AtNode(String id, String pointer) implements End {}

    /** With the nodes at its ends. */
    Set<String> leftOut() {
        Set<String> ids = new HashSet<>(exclude);
        for (End end : new End[] {from, to}) {
            if (end instanceof AtNode node) {
                ids.add(node.id());
            }
        }
        return ids;
    }
}
