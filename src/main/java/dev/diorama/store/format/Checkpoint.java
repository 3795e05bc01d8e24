package dev.diorama.store.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.scene.ControlTable;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.scene.control.Control;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Folds a run of live revisions into one record that has the same effect: the last word on each node, mesh and control. */
public final class Checkpoint {
    /**
     * The record that takes the run's place.
     *
     * @param dropped for each asset, how many records fewer name it now
     */
    public record Result(List<byte[]> pieces, Map<Components.Placement, Integer> dropped) {}

    /** A step on one node. The order of such steps matters, since a model's nodes take after the node that places it. */
    private record Key(int op, String id) {}

    private final Map<Key, Consumer<Encoder>> nodeSteps = new LinkedHashMap<>();
    /** Of the nodes that the run created, by their parents. */
    private final Map<String, List<String>> createdChildren = new HashMap<>();

    private final Map<String, StoredPose> poses = new LinkedHashMap<>();
    private final Map<String, MeshChange> meshes = new LinkedHashMap<>();
    private final Map<String, ControlTable.Setting> controls = new LinkedHashMap<>();
    /** Kept, so that {@code If-Match} on a node holds as it did. */
    private final Map<String, Long> writtenAt = new HashMap<>();

    private final Map<Components.Placement, Integer> mentions = new HashMap<>();
    private @Nullable Display display;

    public void add(long revision, StoredRecord pieces) {
        OneRecord record = new OneRecord(revision);
        StepReader.read(pieces, null, record);
        record.assets.all().forEach(asset -> mentions.merge(asset, 1, Integer::sum));
    }

    public boolean makesOrRemovesNodes() {
        return nodeSteps.keySet().stream().anyMatch(key -> key.op() != Op.COMPONENTS);
    }

    /** Moves all but the poses out of a later checkpoint that makes and removes no nodes. It counts as written at {@code revision}. */
    public void takeBulkOf(Checkpoint later, long revision) {
        later.meshes.forEach((id, change) -> meshes.merge(id, change, MeshChange::then));
        later.nodeSteps.keySet().forEach(key -> writtenAt.put(key.id(), revision));
        nodeSteps.putAll(later.nodeSteps);
        later.mentions.forEach((asset, count) -> mentions.merge(asset, count, Integer::sum));
        display = later.display != null ? later.display : display;
        later.meshes.clear();
        later.nodeSteps.clear();
        later.mentions.clear();
        later.display = null;
    }

    /** Encodes what was added so far into {@code pieces}, which must find its own room for them. */
    public Result encode(List<byte[]> pieces) {

        Encoder out = Encoder.into(pieces);
        if (display != null) {
            out.displaySet(display);
        }
        meshes.forEach(out::meshChange);
        nodeSteps.forEach((key, step) -> step.accept(asWritten(key.id(), out)));
        // Sorted, so that each revision is named once.
        poses.entrySet().stream()
                .sorted(Comparator.comparing(pose -> requireNonNull(writtenAt.get(pose.getKey()))))
                .forEach(pose -> asWritten(pose.getKey(), out).pose(pose.getKey(), pose.getValue()));
        controls.forEach((id, last) -> out.asOf(last.revision()).controlValueSet(id, last.value()));
        Map<Components.Placement, Integer> dropped = new HashMap<>(mentions);
        out.assets().forEach(asset -> dropped.computeIfPresent(asset, (same, count) -> count == 1 ? null : count - 1));
        return new Result(out.finish(), dropped);
    }

    private Encoder asWritten(String id, Encoder out) {
        return out.asOf(requireNonNull(writtenAt.get(id)));
    }

    /** Drops the steps on a node, and on all that the run created below it. Returns whether the run created it. */
    private boolean forget(String top) {
        boolean created = nodeSteps.containsKey(new Key(Op.CREATE, top));
        Deque<String> left = new ArrayDeque<>(List.of(top));
        for (String id = left.poll(); id != null; id = left.poll()) {
            nodeSteps.remove(new Key(Op.CREATE, id));
            nodeSteps.remove(new Key(Op.COMPONENTS, id));
            poses.remove(id);
            left.addAll(requireNonNullElse(createdChildren.remove(id), List.of()));
        }
        return created;
    }

    private final class OneRecord implements Steps {
        final NamedAssets assets = new NamedAssets();
        private long revision;

        OneRecord(long revision) {
            this.revision = revision;
        }

        @Override
        public void create(String id, String parent, StoredPose pose, Components components, long ordinal, long at) {

            forget(id);
            createdChildren.computeIfAbsent(parent, none -> new ArrayList<>()).add(id);
            note(Op.CREATE, id, out -> out.create(id, parent, pose, components, ordinal, 0));
            assets.add(components);
        }

        @Override
        public void remove(String id) {

            if (!forget(id)) {
                note(Op.REMOVE, id, out -> out.remove(id));
            }
        }

        @Override
        public void components(String id, Components components) {
            note(Op.COMPONENTS, id, out -> out.components(id, components));
            assets.add(components);
        }

        private void note(int op, String id, Consumer<Encoder> step) {

            nodeSteps.put(new Key(op, id), step);
            writtenAt.put(id, revision);
        }

        @Override
        public void pose(String id, StoredPose pose) {

            poses.merge(id, pose, StoredPose::then);
            writtenAt.put(id, revision);
        }

        @Override
        public void meshChange(String id, MeshChange change) {
            meshes.merge(id, change, MeshChange::then);
        }

        @Override
        public void display(Display changed) {
            display = changed;
            assets.add(changed);
        }

        @Override
        public void asOf(long earlier) {
            revision = earlier;
        }

        @Override
        public void reparent(String id, String parent) {
            throw notLive();
        }

        @Override
        public void mesh(String id, @Nullable MeshSource mesh) {
            throw notLive();
        }

        @Override
        public void clock(SceneClock clock) {
            throw notLive();
        }

        @Override
        public void control(String id, @Nullable Control control) {
            throw notLive();
        }

        @Override
        public void controlValue(String id, @Nullable Object value) {
            controls.put(id, new ControlTable.Setting(id, value, revision));
        }

        @Override
        public void reserve(int nodes) {
            throw notLive();
        }
    }

    private static IllegalStateException notLive() {
        return new IllegalStateException("A live record changes the layout");
    }
}
