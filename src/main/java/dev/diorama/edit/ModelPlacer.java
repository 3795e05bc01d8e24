package dev.diorama.edit;

import static dev.diorama.scene.SceneGraph.NONE;

import dev.diorama.geometry.Pose;
import dev.diorama.geometry.Quat;
import dev.diorama.geometry.UpAxis;
import dev.diorama.geometry.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Model;
import dev.diorama.scene.Components;
import dev.diorama.scene.Components.Placement;
import dev.diorama.scene.SceneGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** Makes a model's nodes real nodes beneath the node that places it, and exchanges them when the model changes. */
final class ModelPlacer {
    /** A node that the user hung on a node of the model. */
    private record Guest(int node, String host) {}

    private final SceneGraph graph;
    private final Limits limits;
    private final ModelLibrary library;

    ModelPlacer(SceneGraph graph, Limits limits, ModelLibrary library) {
        this.graph = graph;
        this.limits = limits;
        this.library = library;
    }

    /** Returns the ids of the nodes that this created. */
    List<String> apply(int placer, ModelChange change) {
        try {
            Placement current = graph.components(placer).model();
            if (change.removes()) {
                return current == null ? List.of() : exchange(placer, null, List.of());
            }
            return place(placer, current, change);
        } catch (Refusal refusal) {
            throw refusal.at("/model");
        }
    }

    private List<String> place(int placer, @Nullable Placement current, ModelChange change) {
        String asset = change.asset() != null ? change.asset() : current != null ? current.asset() : null;
        if (asset == null) {
            throw Refusal.invalid("A model needs an asset: {\"asset\": \"<id>\"}.");
        }
        boolean sameAsset = current != null && current.asset().equals(asset);
        if (sameAsset && change.hash() == null && !change.newest()) {
            return List.of();
        }
        if (change.hash() != null && new Placement(asset, change.hash()).equals(current)) {
            return List.of();
        }
        ModelLibrary.Version version = library.model(asset, change.hash());
        Placement placement = new Placement(asset, version.hash());
        return placement.equals(current)
                ? List.of()
                : exchange(placer, placement, version.model().nodes());
    }

    /** The user's own nodes are never lost: they go to the new node of the same id, or else to the placer. */
    private List<String> exchange(int placer, @Nullable Placement placement, List<Model.Node> nodes) {
        List<Guest> guests = graph.components(placer).model() == null ? List.of() : removeOld(placer);
        Components.Builder components = graph.components(placer).toBuilder();
        components.model = placement;
        graph.setComponents(placer, components.build());
        limits.checkNodes((long) graph.nodeCount() + nodes.size());
        graph.reserve(nodes.size());
        List<String> created = new ArrayList<>(nodes.size());
        for (Model.Node node : nodes) {
            created.add(graph.id(create(placer, node)));
        }
        for (Guest guest : guests) {
            int host = graph.find(guest.host());
            if (host != NONE) {
                limits.checkHierarchyDepth(graph.reparent(guest.node(), host));
            }
        }
        return created;
    }

    private List<Guest> removeOld(int placer) {
        String placerId = graph.id(placer);
        IntArrayList own = new IntArrayList();
        List<Guest> guests = new ArrayList<>();
        own.add(placer);
        for (int i = 0; i < own.size(); i++) {
            int parent = own.getInt(i);
            for (int child = graph.firstChild(parent); child != NONE; child = graph.nextSibling(child)) {
                Components.Origin origin = graph.components(child).origin();
                // Further down, a model that was placed on one of this model's nodes goes too.
                if (origin != null && (parent != placer || origin.placer().equals(placerId))) {
                    own.add(child);
                } else if (parent != placer) {
                    guests.add(new Guest(child, graph.id(parent)));
                }
            }
        }
        guests.forEach(guest -> graph.reparent(guest.node(), placer));
        for (int i = 1; i < own.size() && graph.parent(own.getInt(i)) == placer; i++) {
            graph.remove(own.getInt(i));
        }
        return guests;
    }

    private int create(int placer, Model.Node node) {
        String placerId = graph.id(placer);
        String id = placerId + ":" + node.index();
        if (graph.find(id) != NONE) {
            throw Refusal.conflict("The model's nodes need the id " + Refusal.quote(id) + ", which is taken.");
        }
        boolean atTop = node.parent() < 0;
        int parent = atTop ? placer : graph.find(placerId + ":" + node.parent());
        limits.checkHierarchyDepth(graph.depth(parent) + 1L);
        Components.Builder components = Components.NONE.toBuilder();
        components.name = node.name();
        components.camera = node.camera();
        components.origin = new Components.Origin(placerId, node.parts());
        boolean turn = atTop && graph.display().up() == UpAxis.Z;
        return graph.create(id, parent, turn ? turnedToZUp(node.pose()) : node.pose(), components.build());
    }

    private static Pose turnedToZUp(Pose pose) {
        if (pose instanceof Pose.Trs trs) {
            Quaterniond quarter = new Quaterniond(Math.sqrt(0.5), 0, 0, Math.sqrt(0.5));
            return new Pose.Trs(
                    zUp(trs.position()), Quat.of(quarter.mul(trs.rotation().toJoml())), trs.scale());
        }
        Pose.Affine matrix = (Pose.Affine) pose;
        return new Pose.Affine(zUp(matrix.xAxis()), zUp(matrix.yAxis()), zUp(matrix.zAxis()), zUp(matrix.position()));
    }

    private static Vec3 zUp(Vec3 vector) {
        return UpAxis.Z.fromYUp(vector.x(), vector.y(), vector.z());
    }
}
