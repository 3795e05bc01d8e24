package dev.diorama.service;

import static java.util.Objects.requireNonNull;

import dev.diorama.edit.Edit;
import dev.diorama.edit.SceneEditor;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components.Placement;
import dev.diorama.service.access.Permit;
import dev.diorama.service.asset.Assets;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.runtime.Meters;
import dev.diorama.store.Answers;
import dev.diorama.store.Commit;
import dev.diorama.store.Revision;
import dev.diorama.store.SceneLog;
import dev.diorama.store.format.Encoder;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Applies a group of writes to a scene and stores them in one transaction. No reader sees a change before the store has
 * taken it; if it refuses, the whole group is undone.
 */
@Component
final class GroupCommitter {
    /** To undo a larger commit and replay it would take readers longer than to wait for the disk. */
    private static final long LARGEST_UNDONE_FOR_READERS = 1 << 20;

    private static final int WORKING_SHARE = 3;
    private static final int WORKING_BYTES_PER_NODE = 200;

    private final OpenScenes open;
    private final SceneLog log;
    private final Assets assets;
    private final Watchers watchers;
    private final Limits limits;
    private final Meters meters;
    private final Clock clock;

    GroupCommitter(
            OpenScenes open,
            SceneLog log,
            Assets assets,
            Watchers watchers,
            Limits limits,
            Meters meters,
            Clock clock) {
        this.open = open;
        this.log = log;
        this.assets = assets;
        this.watchers = watchers;
        this.limits = limits;
        this.meters = meters;
        this.clock = clock;
    }

    /** Gives each write its receipt or its failure, or neither if the scene has left memory. */
    void commit(OpenScene scene, List<PendingWrite> group) {
        try {
            // The group is many callers' work, so it does not end with the one whose thread this is.
            Caller.NONE.serve(() -> Memory.scratch(() -> commitAndTell(scene, group)));
        } catch (Refusal neverHadItsTurn) {
            group.forEach(pending -> pending.failure = neverHadItsTurn);
        }
    }

    private boolean commitAndTell(OpenScene scene, List<PendingWrite> group) {
        long before = scene.revision;
        scene.writing(() -> {
            if (!scene.closed) {
                meters.commit(group.size(), () -> store(scene, group));
                publish(scene, before);
                open.closeIfEmpty(scene);
            }
        });
        if (scene.revision != before || scene.stale || group.get(0).edit == null) {
            watchers.changed(scene.id);
        }
        if (scene.runsPhysics) {
            watchers.physicsDue(scene.id);
        }
        return true;
    }

    private void publish(OpenScene scene, long before) {
        Consumer<SceneGraph> publisher = watchers.publisherOf(scene.id);
        if (publisher != null && scene.graph != null && scene.graph.revision() != before) {
            publisher.accept(scene.graph);
        }
    }

    private void store(OpenScene scene, List<PendingWrite> group) {
        try {
            boolean durable = group.stream().anyMatch(pending -> pending.write.durable());
            Commit stored;
            boolean isIntact;
            try {
                stored = log.commit(scene.id, durable, commit -> fill(scene, group, commit));
            } finally {
                isIntact = scene.finishStoring();
            }
            if (!isIntact) {
                scene.stale = true;
            } else if (!stored.sceneExists() || (group.get(0).move != null && !stored.isEmpty())) {
                scene.graph = null;
            } else if (scene.graph != null && !stored.isEmpty()) {
                scene.graph.writer().commit();
            }
        } catch (Refusal refusal) {
            group.forEach(pending -> pending.failure = refusal);
            undo(scene);
            // A database that broke off in the middle of the commit may have kept it.
            if (refusal.kind() == Refusal.Kind.UNAVAILABLE) {
                scene.stale = true;
            }
        } catch (RuntimeException | Error e) {
            // This may have struck in the middle of a change, so the graph is not trusted to undo it.
            group.forEach(pending -> pending.failure = e);
            scene.graph = null;
        }
    }

    private void fill(OpenScene scene, List<PendingWrite> group, Commit commit) {
        // A move needs no graph, so even a scene that is damaged or too large to load can be deleted.
        boolean edits = group.get(0).edit != null;
        if (edits) {
            scene.catchUp(commit::current, watchers.publisherOf(scene.id));
        }
        group.forEach(pending -> apply(scene, pending, commit));
        if (edits
                && scene.graph != null
                && scene.graph.revision() > 0
                && !commit.isEmpty()
                && commit.bytes() <= LARGEST_UNDONE_FOR_READERS) {
            scene.startStoring();
        }
    }

    private static void undo(OpenScene scene) {
        SceneGraph graph = scene.graph;
        scene.graph = null;
        if (graph != null && graph.revision() > 0) {
            graph.writer().rollback();
            scene.graph = graph;
        }
    }

    /** A write that is refused takes back only its own changes. */
    private void apply(OpenScene scene, PendingWrite pending, Commit commit) {
        if (pending.isAbandoned()) {
            pending.failure = pending.abandonment();
            return;
        }
        try (Permit.Binding binding = pending.permit.bind()) {
            pending.permit.confirm(scene.id);
            Optional<Receipt> earlier = earlierReceipt(scene, pending, commit);
            if (earlier.isPresent()) {
                pending.receipt = earlier.get();
                return;
            }
            if (!commit.sceneExists() && !pending.write.createsScene()) {
                throw Scenes.missing(scene.id);
            }
            pending.write.subject().check(pending.write.precondition(), scene.graph, commit);
            pending.receipt = pending.edit == null
                    ? new Receipt(commit.move(requireNonNull(pending.move)), false, Edit.Outcome.CHANGED)
                    : edit(scene, pending.edit, commit);
            if (pending.write.undoesAfter() != null) {
                commit.undoesAfter(pending.write.undoesAfter());
            }
            commit.namesAssets(pending.write.assets());
        } catch (Refusal refusal) {
            if (refusal.kind() == Refusal.Kind.UNAVAILABLE) {
                // The transaction may be broken, and then a commit would seem to succeed and store nothing.
                throw refusal;
            }
            pending.failure = refusal;
            if (scene.graph != null) {
                scene.graph.writer().rollbackUnsealed();
            }
            return;
        }
        if (pending.once != null) {
            commit.keepAnswer(pending.once, pending.receipt.toStored(pending.write.subject(), scene.graph));
        }
    }

    private static Optional<Receipt> earlierReceipt(OpenScene scene, PendingWrite pending, Commit commit) {
        Answers.Request once = pending.once;
        if (once == null) {
            return Optional.empty();
        }
        Optional<Answers.Answer> deletion =
                pending.move instanceof Commit.ToTrash ? commit.earlierDeletion(once) : Optional.empty();
        if (deletion.isPresent() && commit.sceneExists()) {
            throw once.outdated("there is a scene of that name again");
        }
        return deletion.or(() -> commit.earlierAnswer(once))
                .map(first -> Receipt.repeated(once, first, pending.write.subject(), scene.graph));
    }

    private Receipt edit(OpenScene scene, Edit edit, Commit commit) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        boolean isNew = !commit.sceneExists();
        SceneGraph graph = scene.graph != null ? scene.graph : new SceneGraph(now);
        scene.graph = graph;
        Set<Placement> assetsBefore = graph.assetsInUse();
        long bytesBefore = graph.size().bytes();
        Encoder encoder = new Encoder(graph, commit::idsStoredAt);
        if (isNew) {
            // Stored outright, so that a later release with other defaults shows the scene as it was.
            encoder.displaySet(graph.display());
            encoder.clockSet(graph.clock());
        }
        Edit.Outcome outcome;
        graph.writer().logTo(encoder);
        try {
            SceneEditor editor = new SceneEditor(graph, limits, assets.library(), now);
            outcome = edit.applyTo(editor).with(editor.nodes().upgrade());
        } finally {
            graph.writer().logTo(null);
        }
        long revision = commit.nextRevision();
        // All that can refuse comes before the seal, after which the write cannot be undone alone.
        List<byte[]> pieces = encoder.finish();
        requireLoadable(graph, bytesBefore);
        graph.writer().seal(revision);
        commit.add(
                new Revision(
                        revision,
                        commit.head(),
                        now,
                        graph.clock().timeAt(now),
                        encoder.isPosesOnly(),
                        encoder.isLive() && !isNew,
                        Permit.current().author()),
                pieces,
                encoder.sharedIds());
        commit.usesPages(encoder.pages(), encoder.replacedPages(), graph);
        commit.usesAssets(assetsBefore, encoder.assets(), graph.assetsInUse());
        commit.runsPhysics(graph.display().physics().running());
        return new Receipt(revision, isNew, outcome);
    }

    /** A scene grows only as far as the same heap can still load it, back it up and restore it. */
    private void requireLoadable(SceneGraph graph, long bytesBefore) {
        long bytes = graph.settledBytes();
        if (bytes > bytesBefore) {
            long all = Budget.HEAP.largeLimit();
            long working = Math.max(
                    all / WORKING_SHARE,
                    Math.max(
                            (long) graph.nodeCount() * WORKING_BYTES_PER_NODE,
                            assets.workingBytes(graph.assetsInUse())));
            Memory.requireWithin(bytes, Math.max(0, all - working), "The scene");
        }
    }
}
