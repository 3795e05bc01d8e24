package dev.diorama.service;

import dev.diorama.edit.Edit;
import dev.diorama.edit.SceneEditor;
import dev.diorama.guard.Ids;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import java.time.Clock;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/** All scenes. Each has one writer at a time, and a reader sees it only between two commits. */
@Service
public final class Scenes {
    private final ConcurrentNavigableMap<String, OpenScene> open = new ConcurrentSkipListMap<>();
    /** A new scene starts above this, so that a deleted scene's revisions never come to mean another state. */
    private final AtomicLong highestDeletedRevision = new AtomicLong();

    private final Limits limits;
    private final Assets assets;
    private final Watchers watchers;
    private final Clock clock;

    Scenes(Limits limits, Assets assets, Watchers watchers, Clock clock) {
        this.limits = limits;
        this.assets = assets;
        this.watchers = watchers;
        this.clock = clock;
    }

    public NavigableSet<String> ids() {
        return new TreeSet<>(open.keySet());
    }

    public <T> T read(Read read, SceneReader<T> reader) {
        return readIfPresent(read, reader).orElseThrow(() -> missing(read.scene()));
    }

    public <T> Optional<T> readIfPresent(Read read, SceneReader<T> reader) {
        OpenScene scene = open.get(read.scene());
        if (scene == null) {
            return Optional.empty();
        }
        scene.readLock().lock();
        try {
            if (!scene.exists()) {
                return Optional.empty();
            }
            checkRevision(read, scene.graph.revision());
            double time =
                    read.time() != null ? read.time() : scene.graph.clock().timeAt(clock.instant());
            return Optional.of(reader.read(scene.graph, time));
        } finally {
            scene.readLock().unlock();
        }
    }

    public Receipt write(Write write, Edit edit) {
        return asWriter(write, scene -> {
            boolean isNew = !scene.exists();
            long revision = (isNew ? highestDeletedRevision.get() : scene.graph.revision()) + 1;
            SceneEditor editor = new SceneEditor(scene.graph, limits, assets, clock.instant());
            return new Receipt(revision, isNew, scene.apply(edit, editor, revision));
        });
    }

    public Receipt delete(Write write) {
        return asWriter(write, scene -> {
            long revision = scene.graph.revision() + 1;
            highestDeletedRevision.accumulateAndGet(revision, Math::max);
            scene.close();
            return new Receipt(revision, false, Edit.Outcome.CHANGED);
        });
    }

    private Receipt asWriter(Write write, Function<OpenScene, Receipt> work) {
        OpenScene scene = write.createsScene()
                ? open.computeIfAbsent(Ids.check(write.scene()), id -> new OpenScene(new SceneGraph(clock.instant())))
                : open.get(write.scene());
        if (scene == null) {
            throw missing(write.scene());
        }
        scene.writeLock().lock();
        try {
            if (!scene.isClosed()) {
                if (!scene.exists() && !write.createsScene()) {
                    throw missing(write.scene());
                }
                scene.checkPrecondition(write);
                Receipt receipt = work.apply(scene);
                watchers.changed(write.scene());
                return receipt;
            }
        } finally {
            // A scene that was deleted, or whose first write was refused, leaves nothing behind.
            if (!scene.exists()) {
                scene.close();
                open.remove(write.scene(), scene);
            }
            scene.writeLock().unlock();
        }
        return asWriter(write, work);
    }

    private static void checkRevision(Read read, long newest) {
        Long wanted = read.revision();
        if (wanted != null && wanted != newest) {
            throw wanted > newest
                    ? Refusal.missing("There is no revision " + wanted + " yet; the newest is " + newest + ".")
                    : new Refusal(
                            Refusal.Kind.GONE, "Revision " + wanted + " is not kept; the newest is " + newest + ".");
        }
    }

    private static Refusal missing(String scene) {
        return Refusal.missing("There is no scene " + Refusal.quote(scene) + ".");
    }
}
