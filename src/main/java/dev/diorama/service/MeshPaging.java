package dev.diorama.service;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.diorama.edit.Edit;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.WaitLimit;
import dev.diorama.scene.SceneGraph;
import dev.diorama.store.Compactor;
import dev.diorama.store.database.Database;
import dev.diorama.store.page.MeshPages;
import dev.diorama.store.page.PageBatch;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Decides when a scene's own meshes become pages. A new mesh is one from the start. A change goes to the log, as live data
 * does, and that version stays in memory until a snapshot pages it out.
 */
@Component
final class MeshPaging {
    /** Changed meshes may take this much of a scene before they are paged out at once. */
    private static final long MOST_RESIDENT_BYTES = Budget.HEAP.largeLimit() / 3;

    /** What a write finds: the present versions of its meshes, and whether the others must make room. */
    private record Found(Map<String, MeshSource> meshes, boolean isCrowded) {}

    private final OpenScenes open;
    private final MeshPages pages;
    private final Compactor compactor;
    private final Database database;
    private final WaitLimit waitLimit;

    /** The versions that a snapshot has held in full. One that the next finds too is not live data. */
    private final Cache<MeshSource, Boolean> inSnapshots =
            Caffeine.newBuilder().weakKeys().build();

    private final LoadingCache<OpenScene, Lock> snapshotTurns =
            Caffeine.newBuilder().weakKeys().build(scene -> new ReentrantLock(true));

    MeshPaging(OpenScenes open, MeshPages pages, Compactor compactor, Database database, WaitLimit waitLimit) {
        this.open = open;
        this.pages = pages;
        this.compactor = compactor;
        this.database = database;
        this.waitLimit = waitLimit;
    }

    /** Does the loading and storing that a write of meshes needs, on its own thread and before it has the scene's lock. */
    void prepare(String id, List<Edit.MeshWrite> writes) {
        Set<String> ids = writes.stream().map(Edit.MeshWrite::id).collect(Collectors.toSet());
        OpenScene scene = open.loaded(id);
        Found found = Optional.ofNullable(scene)
                .flatMap(present -> present.peeking(graph -> find(graph, ids)))
                .orElse(new Found(Map.of(), false));
        if (scene != null && found.isCrowded()) {
            Memory.inScratch(() -> snapshot(scene, true));
        }
        PageBatch batch = pages.batch();
        IdentityHashMap<MeshSource, MeshSource> paged = new IdentityHashMap<>();
        for (Edit.MeshWrite write : writes) {
            MeshSource before = found.meshes().get(write.id());
            MeshSource whole = write.whole();
            if (before != null && (whole == null || before.isLoaded())) {
                before.hold();
            } else if (whole != null && MeshPages.suit(whole.mesh())) {
                paged.put(whole, pages.store(whole, batch));
            }
        }
        batch.flush();
        paged.forEach(MeshSource::pageOutLike);
    }

    private static Found find(SceneGraph graph, Set<String> ids) {
        return new Found(
                ids.stream()
                        .filter(graph.meshes()::containsKey)
                        .collect(Collectors.toMap(id -> id, graph.meshes()::get)),
                residentBytes(graph, ids).getSum() > MOST_RESIDENT_BYTES);
    }

    /** For meshes that came from the log. One large mesh is left alone, since it may change again at any moment. */
    boolean isCrowded(OpenScene scene) {
        return scene.peeking(graph -> residentBytes(graph, Set.of()))
                .filter(bytes -> bytes.getCount() > 1 && bytes.getSum() - bytes.getMax() > MOST_RESIDENT_BYTES)
                .isPresent();
    }

    private static LongSummaryStatistics residentBytes(SceneGraph graph, Set<String> except) {
        return graph.size().account.bytes() <= MOST_RESIDENT_BYTES
                ? new LongSummaryStatistics()
                : graph.meshes().entrySet().stream()
                        .filter(mesh -> MeshPages.suit(mesh.getValue().mesh()) && !except.contains(mesh.getKey()))
                        .mapToLong(mesh -> mesh.getValue().mesh().arrayBytes())
                        .summaryStatistics();
    }

    /** Takes a snapshot, which pages out the meshes that have come to rest; or all, if the scene is crowded. */
    void snapshot(OpenScene scene, boolean isCrowded) {
        Lock turn = snapshotTurns.get(scene);
        waitLimit.await(() -> "a snapshot of scene " + Refusal.quote(scene.id), turn::tryLock);
        try {
            IdentityHashMap<MeshSource, MeshSource> paged = storePages(scene, isCrowded);
            Set<MeshSource> named = Collections.newSetFromMap(new IdentityHashMap<>());
            boolean isKept = Snapshots.take(scene, compactor, isCrowded, mesh -> {
                if (paged.containsKey(mesh)) {
                    named.add(mesh);
                }
                return paged.getOrDefault(mesh, mesh);
            });
            if (isKept && !named.isEmpty()) {
                // A crash of the database may undo the snapshot, and must not take the only copy along.
                database.flush();
                scene.writing(() -> named.forEach(mesh -> pageOut(scene.graph, mesh, requireNonNull(paged.get(mesh)))));
            }
        } finally {
            turn.unlock();
        }
    }

    private IdentityHashMap<MeshSource, MeshSource> storePages(OpenScene scene, boolean all) {
        PageBatch batch = pages.batch();
        IdentityHashMap<MeshSource, MeshSource> paged = new IdentityHashMap<>();
        for (MeshSource mesh :
                scene.reading(graph -> List.copyOf(graph.meshes().values())).orElse(List.of())) {
            if (MeshPages.suit(mesh.mesh()) && (inSnapshots.asMap().put(mesh, true) != null || all)) {
                paged.put(mesh, pages.store(mesh, batch));
            }
        }
        batch.flush();
        return paged;
    }

    private static void pageOut(@Nullable SceneGraph graph, MeshSource mesh, MeshSource paged) {
        if (graph != null) {
            mesh.pageOutLike(paged);
            graph.size().reweigh(mesh.mesh());
            graph.size().reweigh(mesh);
            graph.size().settle();
        }
    }
}
