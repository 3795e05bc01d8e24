package dev.diorama.store.format;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.Pose;
import dev.diorama.model.Model;
import dev.diorama.scene.Components;
import dev.diorama.scene.Part;
import dev.diorama.scene.SceneGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Applies stored records to a graph. If one fails, the graph is of no more use. */
public final class Replayer {
    private final SceneGraph graph;
    private final Contents contents;
    /** By a model's hash, and then a node's index in the file. */
    private final Map<String, Map<Integer, List<Part>>> modelParts = new HashMap<>();

    private final List<Components> remembered = new ArrayList<>();

    public Replayer(SceneGraph graph, Contents contents) {
        this.graph = graph;
        this.contents = contents;
    }

    public void apply(long revision, Iterator<byte[]> pieces) {
        RecordReader in = new RecordReader(pieces);
        remembered.clear();
        while (in.hasMore()) {
            step(in, revision);
        }
        graph.commitReplayed(revision);
    }

    /** Works out the matrices and bounds that follow from all that was applied. */
    public void finish() {
        graph.commit(graph.revision());
    }

    private void step(RecordReader in, long revision) {
        int op = in.u8();
        switch (op) {
            case Op.CREATE -> create(in, revision);
            case Op.REMOVE -> graph.remove(node(in.text()));
            case Op.REPARENT -> graph.reparent(node(in.text()), node(in.text()));
            case Op.POSE -> {
                int node = node(in.text());
                graph.setPose(node, StoredPose.read(in).applyTo(graph.pose(node)));
                // The node counts as written, even if it is where it was.
                graph.setComponents(node, graph.components(node));
            }
            case Op.COMPONENTS -> {
                String id = in.text();
                graph.setComponents(node(id), components(in, id));
            }
            case Op.MESH -> graph.setMesh(in.text(), StoredMesh.read(in));
            case Op.REMOVE_MESH -> graph.setMesh(in.text(), null);
            case Op.DISPLAY -> graph.setDisplay(Values.display(in));
            case Op.CLOCK -> graph.setClock(Values.clock(in));
            case Op.RESERVE -> graph.reserve(in.count());
            default -> throw new IllegalStateException("Unknown step " + op);
        }
    }

    private void create(RecordReader in, long revision) {
        String id = in.text();
        int parent = node(in.text());
        Pose pose = StoredPose.read(in).applyTo(Pose.IDENTITY);
        Components components = components(in, id);
        long ordinal = in.longCount();
        long writtenAt = in.longCount();
        graph.restore(id, parent, pose, components, ordinal, writtenAt == 0 ? revision : writtenAt);
    }

    private int node(String id) {
        int node = id.isEmpty() ? SceneGraph.ROOT : graph.find(id);
        if (node == SceneGraph.NONE) {
            throw new IllegalStateException("A step names a node that is not there");
        }
        return node;
    }

    private Components components(RecordReader in, String id) {
        int known = in.count();
        if (known > 0) {
            return remembered.get(known - 1);
        }
        Components components = StoredComponents.read(in, contents, placer -> origin(placer, id));
        if (components.origin() == null && remembered.size() < Encoder.MOST_REMEMBERED) {
            remembered.add(components);
        }
        return components;
    }

    /** A model's meshes are not stored again: they are read from the file that the placing node is pinned to. */
    private Components.Origin origin(String placer, String id) {
        String hash = requireNonNull(graph.components(node(placer)).model()).hash();
        if (!modelParts.containsKey(hash)) {
            // A log may place one large model after another, and only those in use need to fit in memory together.
            modelParts
                    .keySet()
                    .retainAll(graph.assetsInUse().stream()
                            .map(Components.Placement::hash)
                            .collect(Collectors.toSet()));
        }
        Map<Integer, List<Part>> parts = modelParts.computeIfAbsent(
                hash,
                unread -> contents.model(hash).nodes().stream()
                        .collect(Collectors.toMap(Model.Node::index, Model.Node::parts)));
        int index = Integer.parseInt(id.substring(placer.length() + 1));
        return new Components.Origin(placer, parts.getOrDefault(index, List.of()));
    }
}
