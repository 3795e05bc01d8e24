package dev.diorama.service;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.store.Database;
import dev.diorama.store.Notifications;
import dev.diorama.store.SceneRow;
import dev.diorama.store.SceneStore;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The scenes in memory: loaded when they are asked for, kept level with the store, and let go when idle. */
@Component
final class OpenScenes {
    private final Map<String, OpenScene> byId = new ConcurrentHashMap<>();
    private final SceneStore store;
    private final Watchers watchers;
    private final Clock clock;
    private final boolean shared;

    OpenScenes(
            SceneStore store,
            Database database,
            Notifications notifications,
            Watchers watchers,
            Meters meters,
            Clock clock) {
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
        OpenScene scene = byId.computeIfAbsent(id, unused -> new OpenScene(id, clock.millis()));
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

    /** Frees a scene's memory. Everything in it is in the store already. */
    void close(OpenScene scene) {
        scene.writing(() -> {
            scene.closed = true;
            scene.graph = null;
            byId.remove(scene.id, scene);
        });
    }

    /** A scene that does not exist, such as one whose first write was refused, leaves nothing behind. */
    void closeIfEmpty(OpenScene scene) {
        if (scene.graph == null) {
            close(scene);
        }
    }

    /** Makes room after work was refused for want of memory, and returns whether there was any to make. */
    boolean closeUnwatchedAfter(Refusal refusal, String except) {
        if (!Memory.isShort(refusal)) {
            return false;
        }
        List<OpenScene> spare = byId.values().stream()
                .filter(scene -> !scene.id.equals(except) && !watchers.watched().contains(scene.id))
                .toList();
        spare.forEach(this::close);
        return !spare.isEmpty();
    }

    private void catchUp(OpenScene scene, boolean behind) {
        long before = scene.revision;
        scene.writing(() -> {
            try {
                if (!scene.closed && (behind || scene.stale)) {
                    // Asked first, so that a database which is down does not cost the graph that is here.
                    store.row(scene.id);
                    scene.catchUp(known -> store.current(scene.id, known).orElse(null), watchers.witnessOf(scene.id));
                }
            } finally {
                closeIfEmpty(scene);
            }
        });
        if (before != 0 && scene.revision != before) {
            watchers.changed(scene.id);
        }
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
