package dev.diorama.service;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.store.Revision;
import dev.diorama.store.SceneRow;
import dev.diorama.store.SceneStore;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Service;

/** A scene's past. A past revision is a graph of its own, which nobody writes, and so needs no lock. */
@Service
public final class History {
    private static final int BYTES_PER_NODE = 400;
    private static final int HEAP_SHARE = 8;

    /** A revision that is kept, with the scene's time at its commit. */
    record Kept(SceneRow scene, long revision, double time) {
        boolean isNewest() {
            return revision == scene.head();
        }
    }

    /** By the scene's number, since one that is restored under a name brings revisions that the name has had. */
    private record Key(long scene, long revision) {}

    private final SceneStore store;
    private final Cache<Key, SceneGraph> graphs = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / HEAP_SHARE / 1024)
            .weigher((Key key, SceneGraph graph) -> kibibytes(graph))
            .softValues()
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();

    History(SceneStore store) {
        this.store = store;
    }

    /** The kept revisions from {@code newest} down. */
    public List<Revision> list(String scene, long newest, int limit) {
        return store.revisions(row(scene), newest, limit);
    }

    /** The scene as it was. The caller must not change it. */
    public SceneGraph at(String scene, long revision) {
        return graph(find(scene, revision));
    }

    Kept find(String scene, long revision) {
        SceneRow row = row(scene);
        if (revision > row.head()) {
            throw Refusal.missing("There is no revision " + revision + " yet; the newest is " + row.head() + ".");
        }
        Revision kept = store.revision(row, revision).orElseThrow(() -> gone(revision));
        return new Kept(row, revision, kept.time());
    }

    SceneGraph graph(Kept kept) {
        long revision = kept.revision();
        return graphs.get(
                new Key(kept.scene().number(), revision),
                key -> store.at(kept.scene(), revision).orElseThrow(() -> gone(revision)));
    }

    void forgetUnused() {
        graphs.cleanUp();
    }

    private SceneRow row(String scene) {
        return store.row(scene).orElseThrow(() -> Scenes.missing(scene));
    }

    private static Refusal gone(long revision) {
        return new Refusal(
                Refusal.Kind.GONE,
                "Revision " + revision + " is not kept. The scene's revisions route lists those that are.");
    }

    private static int kibibytes(SceneGraph graph) {
        long vertices = graph.meshes().values().stream()
                .mapToLong(mesh -> mesh.vertexCount())
                .sum();
        return (int) (16 + ((long) graph.nodeCount() * BYTES_PER_NODE + vertices * 80) / 1024);
    }
}
