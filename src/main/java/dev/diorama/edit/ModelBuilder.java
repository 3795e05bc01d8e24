package dev.diorama.edit;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.ModelTerms;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;

/** Makes one version's nodes beneath the node that places it. */
final class ModelBuilder {
    private final SceneGraph graph;
    private final int placer;
    private final Limits limits;
    private final Model model;
    private final ModelOrigins origins;

    /** By their indices in the file. */
    private final Int2IntMap made = new Int2IntOpenHashMap();

    ModelBuilder(SceneGraph graph, int placer, Limits limits, Model model) {
        this.graph = graph;
        this.placer = placer;
        this.limits = limits;
        this.model = model;
        this.origins = new ModelOrigins(model);
    }

    /** Comes before any node is made. */
    void pin(Components.Placement placement, ModelTerms terms) {
        Components.Builder components = graph.components(placer).toBuilder();
        components.model = placement;
        components.terms = terms;
        graph.writer().setComponents(placer, components.build());
        limits.checkNodes((long) graph.nodeCount() + model.nodes().size());
        graph.writer().reserve(model.nodes().size());
    }

    String id(int number) {
        return graph.id(placer) + ":" + number;
    }

    /** A robot's nodes go by name, and all others by number. */
    String id(Model.Node node, ModelTerms.Numbering numbering) {
        return node.robot() == null
                ? id(numbering.numberOf(node.index()))
                : graph.id(placer) + ":" + node.robot().id();
    }

    /** Under the terms that the placer has now. */
    NodeState inFile(Model.Node node) {
        return NodeState.inFile(
                node,
                origins.pose(graph, placer, node),
                Edition.of(graph.components(placer).terms().edition()));
    }

    /** Returns the id. Parents come first. */
    String create(Model.Node node, String id, NodeState state) {
        if (graph.find(id) != SceneGraph.NONE) {
            throw Refusal.conflict("The model's nodes need the id " + Refusal.quote(id) + ", which is taken.");
        }
        int parent = node.parent() < 0 ? placer : made.get(node.parent());
        limits.checkHierarchyDepth(graph.depth(parent) + 1L);
        Components.Builder components = state.components().toBuilder();
        components.origin = origins.of(graph, placer, node.index());
        made.put(node.index(), graph.writer().create(id, parent, state.pose(), components.build()));
        return id;
    }

    int made(int index) {
        return made.get(index);
    }
}
