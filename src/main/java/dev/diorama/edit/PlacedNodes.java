package dev.diorama.edit;

import dev.diorama.geometry.math.Pose;
import dev.diorama.guard.Limits;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The nodes that one placement has in the scene, and what hangs on them. */
final class PlacedNodes {
    /** A node that the caller, or a model that the caller placed, has hung on one of them. */
    private record Guest(int node, int hostIndex) {}

    /** By their indices in the file, parents first. */
    final Map<Integer, Integer> byIndex;

    private final SceneGraph graph;
    private final int placer;
    private final List<Guest> guests = new ArrayList<>();

    PlacedNodes(SceneGraph graph, int placer) {
        this.graph = graph;
        this.placer = placer;
        byIndex = graph.nodesPlacedBy(placer);
        byIndex.forEach((index, host) -> children(host)
                .filter(child -> !isFrom(child, placer))
                .forEach(child -> guests.add(new Guest(child, index))));
    }

    /**
     * Removes the model's nodes. Their guests go to the placer: to stay there in their world poses, unless their hosts are to
     * {@link #welcomeBack come back}. Returns the ids of those that stay.
     */
    List<String> remove(Set<Integer> comingBack, PoseSolver solver) {
        List<Integer> orphans = new ArrayList<>();
        guests.stream()
                .filter(guest -> !comingBack.contains(guest.hostIndex()))
                .forEach(guest -> addCallersNodes(guest.node(), orphans));
        List<Pose> poses = orphans.stream()
                .map(orphan -> solver.keepingWorldIfAny(orphan, placer))
                .toList();
        for (int i = 0; i < orphans.size(); i++) {
            graph.writer().setPose(orphans.get(i), poses.get(i));
            graph.writer().reparent(orphans.get(i), placer);
        }
        guests.removeIf(guest -> !comingBack.contains(guest.hostIndex()));
        guests.forEach(guest -> graph.writer().reparent(guest.node(), placer));
        byIndex.values().stream()
                .filter(node -> graph.parent(node) == placer)
                .toList()
                .forEach(graph.writer()::remove);
        return orphans.stream().map(graph::id).toList();
    }

    /** {@code hosts} gives the new node for an old index. */
    void welcomeBack(IntUnaryOperator hosts, Limits limits) {
        guests.forEach(guest ->
                limits.checkHierarchyDepth(graph.writer().reparent(guest.node(), hosts.applyAsInt(guest.hostIndex()))));
    }

    /** A model that was placed on a node goes with that node, but what the caller hung on it does not. */
    private void addCallersNodes(int top, List<Integer> found) {
        Deque<Integer> pending = new ArrayDeque<>(List.of(top));
        while (!pending.isEmpty()) {
            int node = pending.remove();
            if (graph.components(node).origin() == null) {
                found.add(node);
            } else {
                children(node).forEach(pending::add);
            }
        }
    }

    private boolean isFrom(int node, int placing) {
        Components.Origin origin = graph.components(node).origin();
        return origin != null && origin.placer().equals(graph.id(placing));
    }

    private IntStream children(int parent) {
        return IntStream.iterate(graph.firstChild(parent), child -> child != SceneGraph.NONE, graph::nextSibling);
    }
}
