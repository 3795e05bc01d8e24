package dev.diorama.store.format;

import static java.util.Objects.requireNonNull;

import dev.diorama.edit.ModelOrigins;
import dev.diorama.geometry.MeshSource;
import dev.diorama.geometry.Pose;
import dev.diorama.scene.Components;
import dev.diorama.scene.SceneGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies stored records to a graph. If one fails, the graph is of no more use. */
public final class Replayer {
    private final SceneGraph graph;
    private final Contents contents;
    /** By their hashes. */
    private final Map<String, ModelOrigins> models = new HashMap<>();

    private final Map<String, MeshDraft> drafts = new HashMap<>();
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
        Runnable follower = graph.follower();
        if (follower != null) {
            finish();
            follower.run();
        }
    }

    /** Works out the matrices and bounds that follow from all that was applied. */
    public void finish() {
        drafts.forEach((id, draft) -> graph.setMesh(id, draft.build()));
        drafts.clear();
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
            case Op.MESH -> setMesh(in.text(), StoredMesh.read(in));
            case Op.MESH_CHANGE ->
                drafts.computeIfAbsent(
                                in.text(),
                                id -> new MeshDraft(
                                        requireNonNull(graph.meshes().get(id))))
                        .apply(in);
            case Op.REMOVE_MESH -> setMesh(in.text(), null);
            case Op.DISPLAY -> graph.setDisplay(Values.display(in, contents));
            case Op.CLOCK -> graph.setClock(Values.clock(in));
            case Op.RESERVE -> graph.reserve(in.count());
            default -> throw new IllegalStateException("Unknown step " + op);
        }
    }

    private void setMesh(String id, @Nullable MeshSource mesh) {
        drafts.remove(id);
        graph.setMesh(id, mesh);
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
        if (!models.containsKey(hash)) {
            // A log may place one large model after another, and only those in use need to fit in memory together.
            models.keySet()
                    .retainAll(graph.assetsInUse().stream()
                            .map(Components.Placement::hash)
                            .collect(Collectors.toSet()));
        }
        ModelOrigins origins = models.computeIfAbsent(hash, unread -> new ModelOrigins(contents.model(hash)));
        int index = Integer.parseInt(id.substring(placer.length() + 1));
        return origins.of(graph, node(placer), index);
    }
}
