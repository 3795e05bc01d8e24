package dev.diorama.edit;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Limits;
import dev.diorama.model.Model;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.ModelTerms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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
        ModelTerms.Numbering numbering = numbering(builder, terms.numbering(), before, after, oldIndices);
        builder.pin(placement, terms.numbered(numbering));
        List<String> added = new ArrayList<>();
        for (Model.Node node : after.nodes()) {
            Former former = formers.get(oldIndices.get(node.index()));
            NodeState inFile = builder.inFile(node);
            String id = builder.id(node, numbering);
            builder.create(node, id, former == null ? inFile : former.inScene().upgraded(former.inFile(), inFile));
            if (former == null) {
                added.add(id);
            }
        }
        placed.welcomeBack(oldIndex -> builder.made(requireNonNull(newIndices.get(oldIndex))), limits);
        return new Upgrade(oldIndices.size(), added, removed, orphaned);
    }

    /** A new node gets the lowest number that the placement never used, and whose id is not that of a node of the caller's. */
    private ModelTerms.Numbering numbering(
            ModelBuilder builder,
            ModelTerms.Numbering old,
            Model before,
            Model after,
            Map<Integer, Integer> oldIndices) {
        int next = Math.max(
                old.idsUsed(),
                1
                        + before.nodes().stream()
                                .filter(node -> node.robot() == null)
                                .mapToInt(node -> old.numberOf(node.index()))
                                .max()
                                .orElse(-1));
        Map<Integer, Integer> ids = new TreeMap<>();
        for (Model.Node node : after.nodes()) {
            if (node.robot() != null) {
                continue;
            }
            Integer oldIndex = oldIndices.get(node.index());
            while (oldIndex == null && graph.find(builder.id(next)) != SceneGraph.NONE) {
                next++;
            }
            int number = oldIndex == null ? next++ : old.numberOf(oldIndex);
            if (number != node.index()) {
                ids.put(node.index(), number);
            }
        }
        return new ModelTerms.Numbering(old.edition(), next, ids);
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
                                new NodeState(graph.pose(node), graph.written(node)),
                                file.inFile(inFile)));
            }
        }
        return formers;
    }
}
