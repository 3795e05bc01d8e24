package dev.diorama.edit;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Creates each node of a request as soon as its parent exists. Siblings keep the order in which they came. */
final class CreationOrder {
    private final SceneGraph graph;
    private final Function<NodeChange, List<String>> create;
    private final Map<String, List<NodeChange>> waitingFor = new LinkedHashMap<>();
    private final Deque<NodeChange> ready = new ArrayDeque<>();

    /** {@code create} makes one node, and returns the ids of any more that came with it. */
    CreationOrder(SceneGraph graph, Function<NodeChange, List<String>> create) {
        this.graph = graph;
        this.create = create;
    }

    static Refusal missingParent(String id) {
        return Refusal.invalid("Its parent " + Refusal.quote(id) + " does not exist.")
                .at("/parent");
    }

    /** Returns the changes in the order in which they were made: parents first. */
    List<NodeChange> run(List<NodeChange> changes) {
        List<NodeChange> made = new ArrayList<>(changes.size());
        for (NodeChange change : changes) {
            String parent = change.parentId();
            if (parent != null && graph.find(parent) == SceneGraph.NONE) {
                waitingFor.computeIfAbsent(parent, unused -> new ArrayList<>()).add(change);
            } else {
                ready.add(change);
            }
            while (!ready.isEmpty()) {
                NodeChange next = ready.remove();
                next.attempt(() -> create.apply(next).forEach(this::release));
                release(next.id());
                made.add(next);
            }
        }
        if (!waitingFor.isEmpty()) {
            refuseStranded();
        }
        return made;
    }

    private void release(String parent) {
        List<NodeChange> children = waitingFor.remove(parent);
        if (children != null) {
            ready.addAll(children);
        }
    }

    /** Follows the parents of a node that never got one, to the parent that is missing or round a cycle. */
    private void refuseStranded() {
        Map<String, NodeChange> stranded = new HashMap<>();
        waitingFor.values().forEach(changes -> changes.forEach(change -> stranded.put(change.id(), change)));
        Set<String> seen = new HashSet<>();
        NodeChange change = waitingFor.values().iterator().next().get(0);
        while (seen.add(change.id()) && stranded.containsKey(change.parentId())) {
            change = requireNonNull(stranded.get(change.parentId()));
        }
        String parent = requireNonNull(change.parentId());
        change.attempt(() -> {
            throw stranded.containsKey(parent)
                    ? Refusal.conflict("Its parent " + Refusal.quote(parent)
                                    + " is the node itself or below it, which makes a cycle.")
                            .at("/parent")
                    : missingParent(parent);
        });
    }
}
