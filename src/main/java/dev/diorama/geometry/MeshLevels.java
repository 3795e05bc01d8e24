package dev.diorama.geometry;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The simplified forms of a heavy mesh. They are made once, in the background, and last as long as the mesh does. */
public final class MeshLevels {
    private static final System.Logger LOG = System.getLogger(MeshLevels.class.getName());
    private static final int FEWEST_TRIANGLES = 200;

    /** Equal meshes, in one scene or in several, share their levels. */
    private static final Cache<String, MeshLevels> BY_HASH =
            Caffeine.newBuilder().weakValues().build();

    /** One thread, so that simplifying never takes all of a machine. */
    private static final Executor BACKGROUND = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "mesh-levels");
        thread.setDaemon(true);
        return thread;
    });

    /** A simpler mesh, and about how far it strays from the full one, in that mesh's units. */
    public record Level(Mesh mesh, double error) {}

    private final CompletableFuture<List<Level>> levels = new CompletableFuture<>();

    private MeshLevels() {}

    /** Whether a mesh is worth simplifying. A rig would bend a simplified mesh in ways that no error foresees. */
    public static boolean suit(Mesh mesh) {
        return mesh.primitiveCount() >= FEWEST_TRIANGLES
                && mesh.primitive() == Primitive.TRIANGLES
                && mesh.extras().rig() == null;
    }

    static MeshLevels of(Mesh mesh) {
        return BY_HASH.get(mesh.hash(), hash -> {
            MeshLevels made = new MeshLevels();
            // A mesh that is replaced many times a second must not pile up in the queue.
            WeakReference<Mesh> waiting = new WeakReference<>(mesh);
            BACKGROUND.execute(() -> made.make(hash, waiting.get()));
            return made;
        });
    }

    private void make(String hash, @Nullable Mesh mesh) {
        try {
            if (mesh == null) {
                BY_HASH.invalidate(hash);
            } else if (suit(mesh)) {
                levels.complete(Simplifier.levelsOf(mesh));
            }
        } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
            LOG.log(System.Logger.Level.WARNING, "A mesh could not be simplified, and is drawn in full", e);
        } finally {
            levels.complete(List.of());
        }
    }

    /** From fine to coarse, or null while they are being made. */
    public @Nullable List<Level> ifMade() {
        return levels.getNow(null);
    }

    /** Never fails: a mesh that cannot be simplified has no levels. */
    public CompletableFuture<List<Level>> made() {
        return levels;
    }
}
