package dev.diorama.store.format;

import static java.util.Objects.requireNonNull;

import dev.diorama.codec.Contents;
import dev.diorama.edit.ModelOrigins;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Memory;
import dev.diorama.guard.RetainedSize;
import dev.diorama.model.Edition;
import dev.diorama.scene.ControlTable;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.change.PoseColumns;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.scene.control.Control;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies stored records to a graph. If one fails, the graph is of no more use. */
public final class Replayer {
    /** Changes that wait to be built into their meshes are in no account, so they are kept few. */
    private static final long MOST_PENDING_BYTES = Budget.HEAP.limit() / 32;

    private record Reading(String hash, Edition edition) {}

    private final SceneGraph graph;
    private final Contents contents;
    private final Map<Reading, ModelOrigins> models = new HashMap<>();

    /** A mesh is built once, after the last of its changes. */
    private final Map<String, MeshChange> meshChanges = new HashMap<>();

    private long pendingBytes;

    public Replayer(SceneGraph graph, Contents contents) {
        this.graph = graph;
        this.contents = contents;
    }

    public void apply(long revision, StoredRecord pieces) {
        OneRecord record = new OneRecord(revision);
        StepReader.read(pieces, contents, record);
        record.asOf(revision);
        graph.writer().commitReplayed(revision);
        Runnable follower = graph.writer().follower();
        if (follower != null) {
            finish();
            follower.run();
        }
    }

    /** Works out the matrices and bounds that follow from all that was applied. */
    public void finish() {
        buildMeshes();
        graph.writer().commit(graph.revision());
    }

    private void buildMeshes() {
        meshChanges.forEach((id, change) -> Memory.inScratch(() -> graph.writer()
                .setMesh(id, change.applyTo(requireNonNull(graph.meshes().get(id))))));
        meshChanges.clear();
        pendingBytes = 0;
    }

    private final class OneRecord implements Steps {
        /** The revision that made the steps which are read now. */
        private long revision;

        OneRecord(long revision) {
            this.revision = revision;
        }

        @Override
        public void create(
                String id, String parent, StoredPose pose, Components components, long ordinal, long writtenAt) {
            graph.writer()
                    .restore(
                            id,
                            node(parent),
                            pose.applyTo(Pose.IDENTITY),
                            Joint.withValue(components, pose.joint()),
                            ordinal,
                            writtenAt == 0 ? revision : writtenAt);
        }

        @Override
        public void remove(String id) {
            graph.writer().remove(node(id));
        }

        @Override
        public void reparent(String id, String parent) {
            graph.writer().reparent(node(id), node(parent));
        }

        @Override
        public void pose(String id, StoredPose pose) {
            int node = node(id);
            graph.writer().setPose(node, pose.applyTo(graph.pose(node)));
            // The node counts as written, even if it is where it was.
            graph.writer().setComponents(node, graph.components(node));
            if (pose.joint() != null) {
                graph.writer().setJoint(node, pose.joint());
            }
            if (pose.velocity() != null) {
                graph.writer().setVelocity(node, pose.velocity());
            }
        }

        @Override
        public void poses(PoseColumns poses) {
            graph.writer()
                    .setPoses(
                            graph.writer()
                                    .findAll(
                                            poses.ids(),
                                            missing ->
                                                    new IllegalStateException("A step names a node that is not there")),
                            poses);
        }

        @Override
        public void components(String id, Components components) {
            graph.writer().setComponents(node(id), components);
        }

        @Override
        public void mesh(String id, @Nullable MeshSource mesh) {
            meshChanges.remove(id);
            graph.writer().setMesh(id, mesh);
        }

        @Override
        public void meshChange(String id, MeshChange change) {
            MeshChange before = meshChanges.get(id);
            pendingBytes += RetainedSize.of(meshChanges.merge(id, change, MeshChange::then))
                    - (before == null ? 0 : RetainedSize.of(before));
            if (pendingBytes > MOST_PENDING_BYTES) {
                buildMeshes();
            }
        }

        @Override
        public void display(Display display) {
            graph.writer().setDisplay(display);
        }

        @Override
        public void clock(SceneClock clock) {
            graph.writer().setClock(clock);
        }

        @Override
        public void control(String id, @Nullable Control control) {
            graph.writer().setControl(id, control);
        }

        @Override
        public void controlValue(String id, @Nullable Object value) {
            graph.writer().setControlValue(id, value);
        }

        @Override
        public void controlRow(ControlTable.Row row) {
            graph.writer().restoreControl(row);
        }

        @Override
        public void reserve(int nodes) {
            graph.writer().reserve(nodes);
        }

        @Override
        public void asOf(long next) {
            if (next != revision) {
                graph.writer().commitReplayed(revision);
                revision = next;
            }
        }

        @Override
        public Components.Origin origin(String placer, int index) {
            return originInModel(placer, index);
        }
    }

    private int node(String id) {
        int node = id.isEmpty() ? SceneGraph.ROOT : graph.find(id);
        if (node == SceneGraph.NONE) {
            throw new IllegalStateException("A step names a node that is not there");
        }
        return node;
    }

    /** A model's meshes are not stored again: they are read from the file that the placing node is pinned to. */
    private Components.Origin originInModel(String placer, int index) {
        Components placing = graph.components(node(placer));
        Reading reading = new Reading(
                requireNonNull(placing.model()).hash(),
                Edition.of(placing.terms().edition()));
        if (!models.containsKey(reading)) {
            // A log may place one large model after another, and only those in use need to fit in memory together.
            Set<String> inUse =
                    graph.assetsInUse().stream().map(Components.Placement::hash).collect(Collectors.toSet());
            models.keySet().removeIf(known -> !inUse.contains(known.hash()));
        }
        return models.computeIfAbsent(
                        reading, unread -> new ModelOrigins(contents.model(unread.hash(), unread.edition())))
                .of(graph, node(placer), index);
    }
}
