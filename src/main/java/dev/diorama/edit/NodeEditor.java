package dev.diorama.edit;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.geometry.math.Pose;
import dev.diorama.guard.Ids;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Particles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** The commands on nodes. Each checks what the graph trusts it to: ids, parents, cycles and limits. */
public final class NodeEditor {
    private final SceneGraph graph;
    private final Limits limits;
    private final ModelPlacer placer;
    private final PoseSolver solver;
    private final DoubleSupplier time;
    private boolean checksReferences = true;

    NodeEditor(SceneGraph graph, Limits limits, ModelLibrary library, DoubleSupplier time) {
        this.time = time;
        this.graph = graph;
        this.limits = limits;
        this.solver = new PoseSolver(graph, time);
        this.placer = new ModelPlacer(graph, limits, library, solver);
    }

    /** The node with this id, or a refusal that says it is missing. */
    public static int existing(SceneGraph graph, String id) {
        int node = graph.find(id);
        if (node == NONE) {
            throw missing(id);
        }
        return node;
    }

    static Refusal missing(String id) {
        return Refusal.missing("There is no node " + Refusal.quote(id) + ".");
    }

    /** What all upgrades of models through this editor did together; null if there was none. */
    public @Nullable Upgrade upgrade() {
        return placer.upgrade();
    }

    /** For a backup, whose nodes come one by one and may name nodes that are gone. */
    public void allowMissingReferences() {
        checksReferences = false;
    }

    /** Creates nodes that may come in any order of parents and children. */
    public void create(List<NodeChange> changes) {
        limits.checkNodes((long) graph.nodeCount() + changes.size());
        graph.writer().reserve(changes.size());
        // A node may look at a later one, so it is steered, with what hangs on it, once the others stand.
        Map<String, NodeChange> aiming = new LinkedHashMap<>();
        Consumer<NodeChange> steer = change -> change.attempt(() -> steer(graph.find(change.id()), change));
        for (NodeChange change : new CreationOrder(graph, this::createOne).run(changes)) {
            if (change.looksAtNode() || (!aiming.isEmpty() && hangsOnAny(change, aiming.keySet()))) {
                aiming.put(change.id(), change);
            } else if (change.steering() != null) {
                steer.accept(change);
            }
        }
        aiming.values().forEach(steer);
        for (NodeChange change : changes) {
            change.attempt(() -> checkReferences(graph.find(change.id()), Components.NONE));
        }
    }

    private boolean hangsOnAny(NodeChange change, Set<String> ids) {
        String above = change.parentId();
        while (above != null && !ids.contains(above)) {
            Components.Origin origin = graph.components(graph.find(above)).origin();
            above = origin == null ? null : origin.placer();
        }
        return above != null;
    }

    /** Creates a node, or replaces all of it but its children. Returns whether it is new. */
    public boolean put(NodeChange change) {
        int node = graph.find(change.id());
        if (node == NONE) {
            create(List.of(change));
            return true;
        }
        change.attempt(() -> {
            Components before = graph.components(node);
            if (change.parent() != null || before.origin() == null) {
                reparent(node, change.parentId(), false);
            }
            Components.Builder blank = Components.NONE.toBuilder();
            blank.model = before.model();
            blank.terms = before.terms();
            blank.origin = before.origin();
            write(node, change, Pose.IDENTITY, blank.build());
            placer.apply(node, change.model() != null ? change.model() : ModelChange.REMOVE);
            steer(node, change);
            if (checksReferences) {
                References.checkTargets(graph, node, before);
            }
        });
        return false;
    }

    public void patch(NodeChange change) {
        int node = existing(graph, change.id());
        change.attempt(() -> {
            if (change.parent() != null) {
                reparent(node, change.parentId(), change.parent().keepWorld());
            }
            Components before = graph.components(node);
            write(node, change, graph.pose(node), before);
            if (change.model() != null) {
                placer.apply(node, change.model());
            }
            steer(node, change);
            checkReferences(node, before);
        });
    }

    public void delete(String id) {
        int node = existing(graph, id);
        Components.Origin origin = graph.components(node).origin();
        if (origin != null) {
            throw Refusal.conflict("Node " + Refusal.quote(id) + " belongs to the model that "
                    + Refusal.quote(origin.placer()) + " places, and cannot be deleted. Hide it with visible: false.");
        }
        graph.writer().remove(node);
    }

    /** Returns the ids of the nodes that its model brought. */
    private List<String> createOne(NodeChange change) {
        try {
            Ids.check(change.id());
        } catch (Refusal refusal) {
            throw refusal.at("/id");
        }
        if (graph.find(change.id()) != NONE) {
            throw Refusal.conflict("That id is taken. PUT replaces a node, and PATCH changes one.")
                    .at("/id");
        }
        int parent = parent(change.parentId());
        limits.checkNodes(graph.nodeCount() + 1L);
        limits.checkHierarchyDepth(graph.depth(parent) + 1L);
        Pose pose = change.pose().applyTo(Pose.IDENTITY, graph.display().up());
        int node = graph.writer()
                .create(change.id(), parent, pose, checked(change.components().apply(Components.NONE)));
        return change.model() == null ? List.of() : placer.apply(node, change.model());
    }

    private void write(int node, NodeChange change, Pose pose, Components components) {
        graph.writer().setPose(node, change.pose().applyTo(pose, graph.display().up()));
        graph.writer().setComponents(node, checked(change.components().apply(components)));
    }

    private void checkReferences(int node, Components before) {
        if (checksReferences) {
            References.checkTargets(graph, node, before);
            References.checkChildren(graph, node, before);
        }
    }

    private void steer(int node, NodeChange change) {
        if (change.steering() != null) {
            solver.steer(node, change.steering());
        }
    }

    private void reparent(int node, @Nullable String parentId, boolean keepWorld) {
        int parent = parent(parentId);
        if (parent == graph.parent(node)) {
            return;
        }
        Components.Origin origin = graph.components(node).origin();
        if (origin != null) {
            throw Refusal.conflict("It belongs to the model that " + Refusal.quote(origin.placer())
                            + " places, and cannot be given another parent.")
                    .at("/parent");
        }
        if (graph.isWithin(parent, node)) {
            throw Refusal.conflict("The parent " + Refusal.quote(graph.id(parent))
                            + " is the node itself or below it, which would make a cycle.")
                    .at("/parent");
        }
        if (keepWorld) {
            graph.writer().setPose(node, solver.keepingWorld(node, parent));
        }
        limits.checkHierarchyDepth(graph.writer().reparent(node, parent));
    }

    private int parent(@Nullable String id) {
        if (id == null) {
            return ROOT;
        }
        int parent = graph.find(id);
        if (parent == NONE) {
            throw CreationOrder.missingParent(id);
        }
        return parent;
    }

    private Components checked(Components components) {
        if (components.mesh() instanceof MeshRef.Stored stored
                && !graph.meshes().containsKey(stored.id())) {
            throw Refusal.invalid("There is no stored mesh " + Refusal.quote(stored.id()) + "; PUT it first.")
                    .at("/mesh/id");
        }
        Particles particles = components.get(Particles.TYPE);
        if (particles == null || !particles.move() || particles.time() != null) {
            return components;
        }
        Components.Builder dated = components.toBuilder();
        dated.set(Particles.TYPE, new Particles(particles.mesh(), time.getAsDouble(), particles.lifetime()));
        return dated.build();
    }
}
