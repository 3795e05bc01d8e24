package dev.diorama.service;

import static java.util.Objects.requireNonNullElseGet;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.diorama.guard.Budget;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.WaitLimit;
import dev.diorama.scene.SceneGraph;
import dev.diorama.store.Revision;
import dev.diorama.store.SceneRow;
import dev.diorama.store.SceneStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** A scene's past. A past revision is a graph of its own, which nobody writes, and so needs no lock. */
@Service
public final class History {

    private static final int HEAP_SHARE = 4;
    private static final int REPLAYS_AT_ONCE = 2;

    /** A revision that is kept, with the scene's time at its commit. A partial one has an earlier one's meshes and images. */
    record Kept(
            SceneRow scene,
            long revision,
            double time,
            @Nullable Long bulkOf) {
        boolean isNewest() {
            return revision == scene.head();
        }
    }

    /**
     * By the scene's number, since one that is restored under a name brings revisions that the name has had; and by the
     * snapshot that it starts from, since the pages which that names may go with it.
     */
    private record Key(long scene, long revision, @Nullable Long bulkOf, long snapshot) {}

    private final SceneStore store;
    private final WaitLimit waitLimit;
    private final BudgetedCache<Key, SceneGraph> graphs = new BudgetedCache<>(
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(1)), Budget.HEAP.limit() / HEAP_SHARE);

    /** Replays are few, and one for each scene, so that they leave cores, connections and a turn to the others. */
    private final Semaphore replays = new Semaphore(REPLAYS_AT_ONCE, true);

    private final LoadingCache<Long, Semaphore> turns =
            Caffeine.newBuilder().weakValues().build(scene -> new Semaphore(1, true));

    History(SceneStore store, WaitLimit waitLimit) {
        this.waitLimit = waitLimit;
        this.store = store;
    }

    /** The kept revisions from {@code newest} down. */
    public List<Revision> list(String scene, long newest, int limit) {
        return store.revisions(row(scene), newest, limit);
    }

    /** The scene as it was. The caller must not change it. */
    public SceneGraph at(String scene, long revision) {
        return graph(find(scene, revision, false));
    }

    /** When the oldest kept revision was committed. */
    public @Nullable Instant keptSince(String scene) {
        return store.oldest(row(scene)).map(Revision::committedAt).orElse(null);
    }

    Kept find(String scene, long revision, boolean orPartial) {
        SceneRow row = row(scene);
        if (revision > row.head()) {
            throw Refusal.missing("There is no revision " + revision + " yet; the newest is " + row.head() + ".");
        }
        Revision kept = store.revision(row, revision).orElseThrow(() -> gone(revision));
        Long bulkOf = store.wholeBefore(row, revision).orElse(null);
        if (bulkOf != null && !orPartial) {
            throw new Refusal(
                    Refusal.Kind.GONE,
                    "Revision " + revision
                            + " is not kept whole: its meshes and images have been thinned. Its poses and joints can be read with at="
                            + kept.committedAt() + ".");
        }
        return new Kept(row, revision, kept.time(), bulkOf);
    }

    /** The current reservation holds the graph's memory. */
    SceneGraph graph(Kept kept) {
        Key key = new Key(
                kept.scene().number(),
                kept.revision(),
                kept.bulkOf(),
                store.snapshotBefore(kept.scene(), kept.revision()));
        SceneGraph graph = graphs.get(key);
        if (graph == null) {
            graph = inTurn(
                    turns.get(key.scene()),
                    () -> requireNonNullElseGet(graphs.get(key), () -> inTurn(replays, () -> replay(key, kept))));
        }
        Memory.current().hold(graph.size().account);
        return graph;
    }

    private SceneGraph replay(Key key, Kept kept) {
        SceneGraph graph =
                store.at(kept.scene(), kept.revision(), kept.bulkOf() != null).orElseThrow(() -> gone(kept.revision()));
        return graphs.put(key, graph, graph.size().bytes());
    }

    private SceneGraph inTurn(Semaphore turn, Supplier<SceneGraph> work) {
        waitLimit.await(() -> "other reads of past revisions", turn::tryAcquire);
        try {
            return work.get();
        } finally {
            turn.release();
        }
    }

    /** The newest kept revision that was committed by an instant. It is not exact if later ones by then were thinned. */
    public record AtInstant(long revision, boolean isExact) {}

    public AtInstant find(String scene, Instant instant) {
        SceneStore.Around around = store.around(row(scene), instant);
        Revision before = around.before()
                .orElseThrow(() -> new Refusal(
                        Refusal.Kind.GONE,
                        "Nothing is kept of the scene as early as " + instant
                                + around.after()
                                        .map(first -> "; its history starts at " + first.committedAt() + ".")
                                        .orElse(".")));
        return new AtInstant(
                before.number(),
                before.committedAt().equals(instant)
                        || around.after().filter(Revision::isFolded).isEmpty());
    }

    private SceneRow row(String scene) {
        return store.row(scene).orElseThrow(() -> Scenes.missing(scene));
    }

    private static Refusal gone(long revision) {
        return new Refusal(
                Refusal.Kind.GONE,
                "Revision " + revision + " is not kept. The scene's revisions route lists those that are.");
    }
}
