package dev.diorama.edit;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Limits;
import dev.diorama.model.Model;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.ModelTerms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a placement another version of its model. All its nodes are made anew, so that the hierarchy may change in any way;
 * those that are in both versions come back with their ids, the caller's edits and the caller's children.
 */
final class ModelUpgrade {
    /** A node as it stood, and as its old file gave it. */
    private record Former(String id, NodeState inScene, NodeState inFile) {}

    private final SceneGraph graph;
    private final int placer;
    private final Limits limits;
    private final PoseSolver solver;

    ModelUpgrade(SceneGraph graph, int placer, Limits limits, PoseSolver solver) {
        this.graph = graph;
        this.placer = placer;
        this.limits = limits;
        this.solver = solver;
    }

    Upgrade run(Model before, Components.Placement placement, ModelTerms terms, Model after) {
        PlacedNodes placed = new PlacedNodes(graph, placer);
        Map<Integer, Former> formers = formers(before, placed);
        Map<Integer, Integer> oldIndices =
                NodeMatcher.match(before, after, terms.key() == null ? null : new DataPath(terms.key()));
        oldIndices.values().retainAll(formers.keySet());
        Map<Integer, Integer> newIndices = new HashMap<>();
        oldIndices.forEach((index, oldIndex) -> newIndices.put(oldIndex, index));
        List<String> removed = formers.entrySet().stream()
                .filter(former -> !newIndices.containsKey(former.getKey()))
                .map(former -> former.getValue().id())
                .toList();
        List<String> orphaned = placed.remove(newIndices.keySet(), solver);

        ModelBuilder builder = new ModelBuilder(graph, placer, limits, after);
        int idsUsed = terms.idsUsed() > 0 ? terms.idsUsed() : ModelBuilder.indexLimit(before);
        List<String> added = new ArrayList<>();
        while (added.size() < after.nodes().size() - oldIndices.size()) {
            String id = builder.id(idsUsed++);
            if (graph.find(id) == SceneGraph.NONE) {
                added.add(id);
            }
        }
        builder.pin(placement, terms.numbered(terms.edition(), idsUsed));
        Iterator<String> newIds = added.iterator();
        for (Model.Node node : after.nodes()) {
            Former former = formers.get(oldIndices.get(node.index()));
            NodeState inFile = builder.inFile(node);
            builder.create(
                    node,
                    former == null ? newIds.next() : former.id(),
                    former == null ? inFile : former.inScene().upgraded(former.inFile(), inFile));
        }
        placed.welcomeBack(oldIndex -> builder.made(requireNonNull(newIndices.get(oldIndex))), limits);
        return new Upgrade(oldIndices.size(), added, removed, orphaned);
    }

    private Map<Integer, Former> formers(Model before, PlacedNodes placed) {
        ModelBuilder file = new ModelBuilder(graph, placer, limits, before);
        Map<Integer, Former> formers = new LinkedHashMap<>();
        for (Model.Node inFile : before.nodes()) {
            Integer node = placed.byIndex.get(inFile.index());
            if (node != null) {
                formers.put(
                        inFile.index(),
                        new Former(
                                graph.id(node),
                                new NodeState(graph.pose(node), graph.components(node)),
                                file.inFile(inFile)));
            }
        }
        return formers;
    }
}
