package dev.diorama.service;

import dev.diorama.guard.Budget;
import dev.diorama.guard.Caller;
import dev.diorama.guard.WaitLimit;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.request.Read;
import dev.diorama.service.runtime.Meters;
import dev.diorama.store.SceneRow;
import dev.diorama.store.SceneStore;
import dev.diorama.store.database.Database;
import dev.diorama.store.database.Notifications;
import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The scenes in memory: loaded when they are asked for, kept level with the store, and let go when idle. */
@Component
final class OpenScenes {
    private static final int CATCH_UPS_BEFORE_SWAP = 4;

    private final Map<String, OpenScene> byId = new ConcurrentHashMap<>();
    private final SceneStore store;
    private final Watchers watchers;
    private final Clock clock;
    private final boolean shared;
    private final WaitLimit waitLimit;
    private final Runnable stopReclaiming;

    OpenScenes(
            SceneStore store,
            Database database,
            Notifications notifications,
            Watchers watchers,
            Meters meters,
            Clock clock,
            WaitLimit waitLimit) {
        this.waitLimit = waitLimit;
        this.stopReclaiming = Budget.HEAP.addReclaimer(Budget.Reclaimable.IDLE_SCENES, this::closeLeastUsed);
        this.store = store;
        this.watchers = watchers;
        this.clock = clock;
        this.shared = database.isShared();
        meters.countOpenScenes(byId);
        notifications.listen(this::changedElsewhere, this::anythingChanged);
    }

    Collection<OpenScene> all() {
        return List.copyOf(byId.values());
    }

    /** An entry for the scene, whether or not it exists or is loaded. */
    OpenScene entry(String id) {
        OpenScene scene = byId.computeIfAbsent(id, unused -> new OpenScene(id, clock.millis(), waitLimit));
        scene.lastUsedMillis = clock.millis();
        return scene;
    }

    /** The scene, level with the store; null if it is known not to exist. */
    @Nullable
    OpenScene current(Read read) {
        OpenScene open = byId.get(read.scene());
        boolean behind = false;
        if (open == null || (shared && read.asksStore())) {
            long head = store.row(read.scene()).map(SceneRow::head).orElse(0L);
            if (head == 0 && open == null) {
                return null;
            }
            behind = open != null && open.revision != head;
        }
        OpenScene scene = entry(read.scene());
        if (behind || scene.stale) {
            catchUp(scene, behind);
        }
        return scene;
    }

    /** As {@link #current}, but a scene that is in memory may be behind the store. */
    @Nullable
    OpenScene loaded(String id) {
        OpenScene scene = byId.get(id);
        return scene != null && scene.revision != 0 ? scene : current(Read.asAnnounced(id));
    }

    /** Frees a scene's memory, unless it is watched or in use, and returns whether it did. The store has all of it. */
    boolean closeIfIdle(OpenScene scene) {
        return !watchers.watched().contains(scene.id) && scene.ifIdle(() -> close(scene));
    }

    /** A scene that does not exist, such as one whose first write was refused, leaves nothing behind. Needs its lock. */
    void closeIfEmpty(OpenScene scene) {
        if (scene.graph == null && !scene.isStoring()) {
            close(scene);
        }
    }

    private void close(OpenScene scene) {
        scene.closed = true;
        scene.graph = null;
        byId.remove(scene.id, scene);
    }

    private boolean closeLeastUsed() {
        // The times are read once, since they change meanwhile.
        return byId.values().stream()
                .map(scene -> Map.entry(scene.lastUsedMillis, scene))
                .sorted(Map.Entry.comparingByKey())
                .anyMatch(scene -> closeIfIdle(scene.getValue()));
    }

    @PreDestroy
    void stop() {
        stopReclaiming.run();
        byId.values().forEach(scene -> scene.ifIdle(() -> close(scene)));
    }

    private void catchUp(OpenScene scene, boolean behind) {
        long before = scene.revision;
        scene.writing(() -> {
            try {
                if (!scene.closed && (behind || scene.stale)) {
                    // Asked first, so that a database which is down does not cost the graph that is here.
                    store.row(scene.id);
                    // Others wait for the same load, so it goes on if this caller leaves.
                    scene.catchUp(
                            known -> Caller.NONE
                                    .serve(() -> store.current(scene.id, known))
                                    .orElse(null),
                            watchers.publisherOf(scene.id));
                }
            } finally {
                closeIfEmpty(scene);
            }
        });
        if (before != 0 && scene.revision != before) {
            watchers.changed(scene.id);
        }
    }

    /**
     * Replaces a scene whose nodes lie scattered by a copy from the store, in which they lie in order. The writer waits only
     * while the copy takes in the last few commits.
     */
    void defragment(OpenScene scene) {
        Optional<SceneGraph> copy = store.current(scene.id, null);
        for (int round = 0; round < CATCH_UPS_BEFORE_SWAP; round++) {
            copy = copy.flatMap(known -> store.current(scene.id, known));
        }
        copy.ifPresent(known -> scene.writing(() -> {
            if (!scene.closed && scene.graph != null) {
                // Subscribers see each commit, so they first hear of those that the old graph has missed.
                scene.catchUp(old -> store.current(scene.id, old).orElse(null), watchers.publisherOf(scene.id));
                scene.graph = store.current(scene.id, known).orElse(null);
            }
        }));
        watchers.changed(scene.id);
    }

    private void anythingChanged() {
        byId.keySet().forEach(this::changedElsewhere);
        watchers.watched().forEach(watchers::changed);
    }

    private void changedElsewhere(String id) {
        OpenScene scene = byId.get(id);
        if (scene != null) {
            scene.stale = true;
        }
        watchers.changed(id);
    }
}
