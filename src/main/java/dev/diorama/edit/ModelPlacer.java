package dev.diorama.edit;

import static dev.diorama.scene.SceneGraph.NONE;
import static java.util.Objects.requireNonNull;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Playback;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Model;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Components.Placement;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.Metadata;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a model's nodes real nodes beneath the node that places it, and exchanges them when the model changes. */
final class ModelPlacer {
    private static final int MOST_NAMED = 20;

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
                return current == null ? List.of() : remove(placer);
            }
            List<String> created = place(placer, current, change);
            play(
                    placer,
                    change,
                    !Objects.equals(current, graph.components(placer).model()));
            return created;
        } catch (Refusal refusal) {
            throw refusal.at("/model");
        }
    }

    private List<String> place(int placer, @Nullable Placement current, ModelChange change) {
        String asset = change.asset() != null ? change.asset() : current != null ? current.asset() : null;
        if (asset == null) {
            throw Refusal.invalid("A model needs an asset: {\"asset\": \"<id>\"}.");
        }
        boolean keepsPin = current != null
                && current.asset().equals(asset)
                && (change.hash() == null ? !change.newest() : change.hash().equals(current.hash()));
        UpAxis upBefore = graph.components(placer).modelUp();
        UpAxis up = change.up().apply(Optional.ofNullable(upBefore)).orElse(null);
        if (keepsPin && up == upBefore) {
            return List.of();
        }
        ModelLibrary.Version version =
                library.model(asset, keepsPin ? requireNonNull(current).hash() : change.hash());
        Placement placement = new Placement(asset, version.hash());
        return placement.equals(current) && up == upBefore
                ? List.of()
                : exchange(placer, placement, up, version.model());
    }

    private List<String> remove(int placer) {
        removeOld(placer);
        update(placer, components -> {
            components.model = null;
            components.modelUp = null;
            components.playback = null;
        });
        return List.of();
    }

    /** The user's own nodes are never lost: they go to the new node of the same id, or else to the placer. */
    private List<String> exchange(int placer, Placement placement, @Nullable UpAxis up, Model model) {
        List<Guest> guests = graph.components(placer).model() == null ? List.of() : removeOld(placer);
        update(placer, components -> {
            components.model = placement;
            components.modelUp = up;
        });
        limits.checkNodes((long) graph.nodeCount() + model.nodes().size());
        graph.writer().reserve(model.nodes().size());
        ModelOrigins origins = new ModelOrigins(model);
        List<String> created = new ArrayList<>(model.nodes().size());
        for (Model.Node node : model.nodes()) {
            created.add(graph.id(create(placer, node, origins)));
        }
        for (Guest guest : guests) {
            int host = graph.find(guest.host());
            if (host != NONE) {
                limits.checkHierarchyDepth(graph.writer().reparent(guest.node(), host));
            }
        }
        return created;
    }

    private void play(int placer, ModelChange change, boolean isNewModel) {
        Components own = graph.components(placer);
        Playback wanted =
                change.animation().apply(Optional.ofNullable(own.playback())).orElse(null);
        if (Objects.equals(wanted, own.playback()) && (wanted == null || !isNewModel)) {
            return;
        }
        Placement placement = requireNonNull(own.model());
        Playback found = wanted == null
                ? null
                : find(
                        wanted,
                        library.model(placement.asset(), placement.hash())
                                .model()
                                .animations());
        update(placer, components -> components.playback = found);
    }

    /** A name counts for more than an index, which only chooses between clips of the same name. */
    private static Playback find(Playback wanted, List<Clip> clips) {
        String name = wanted.name();
        Clip clip = clips.stream()
                .filter(each -> name == null ? each.index() == wanted.clip() : name.equals(each.name()))
                .min(Comparator.comparing(each -> each.index() != wanted.clip()))
                .orElseThrow(() -> Refusal.invalid("The model has no animation "
                                + (name == null ? String.valueOf(wanted.clip()) : Refusal.quote(name)) + ". It has "
                                + describe(clips) + ".")
                        .at("/animation"));
        return new Playback(clip.index(), clip.name(), wanted.repeat(), wanted.speed(), wanted.phase());
    }

    private static String describe(List<Clip> clips) {
        return clips.isEmpty()
                ? "none"
                : clips.stream()
                        .limit(MOST_NAMED)
                        .map(clip -> clip.index() + (clip.name() == null ? "" : " " + Refusal.quote(clip.name())))
                        .collect(Collectors.joining(", ", "", clips.size() > MOST_NAMED ? " and more" : ""));
    }

    private void update(int placer, Consumer<Components.Builder> change) {
        Components.Builder components = graph.components(placer).toBuilder();
        change.accept(components);
        graph.writer().setComponents(placer, components.build());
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
        guests.forEach(guest -> graph.writer().reparent(guest.node(), placer));
        for (int i = 1; i < own.size() && graph.parent(own.getInt(i)) == placer; i++) {
            graph.writer().remove(own.getInt(i));
        }
        return guests;
    }

    private int create(int placer, Model.Node node, ModelOrigins origins) {
        String placerId = graph.id(placer);
        String id = placerId + ":" + node.index();
        if (graph.find(id) != NONE) {
            throw Refusal.conflict("The model's nodes need the id " + Refusal.quote(id) + ", which is taken.");
        }
        boolean atTop = node.parent() < 0;
        int parent = atTop ? placer : graph.find(placerId + ":" + node.parent());
        limits.checkHierarchyDepth(graph.depth(parent) + 1L);
        Components.Builder components = Components.NONE.toBuilder();
        components.visible = node.notes().visible();
        components.set(Metadata.NAME, node.name());
        components.set(Camera.TYPE, node.camera());
        components.set(Light.TYPE, node.light());
        components.origin = origins.of(graph, placer, node.index());
        return graph.writer().create(id, parent, origins.pose(graph, placer, node), components.build());
    }
}
