package dev.diorama.geometry.mesh;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.guard.Memory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The simplified forms of a heavy mesh. They are made once, in the background, and last as long as the mesh does, unless memory is short. */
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

    /** Weak, since a mesh that is replaced many times a second must not pile up in the queue. */
    private final List<WeakReference<Mesh>> askers = new ArrayList<>();

    private MeshLevels() {}

    /** Whether a mesh is worth simplifying. A rig would bend a simplified mesh in ways that no error foresees. */
    public static boolean suit(Mesh mesh) {
        return mesh.primitiveCount() >= FEWEST_TRIANGLES
                && mesh.primitive() == Primitive.TRIANGLES
                && !mesh.has(Attribute.RIG);
    }

    static MeshLevels of(Mesh mesh) {
        return of(mesh, BACKGROUND);
    }

    static synchronized MeshLevels of(Mesh mesh, Executor background) {
        MeshLevels shared = BY_HASH.get(mesh.hash(), hash -> {
            MeshLevels made = new MeshLevels();
            background.execute(() -> made.make(hash));
            return made;
        });
        if (!shared.levels.isDone()) {
            shared.askers.add(new WeakReference<>(mesh));
        }
        return shared;
    }

    /** One of the equal meshes that asked. If all are gone, the next to ask starts afresh. */
    private @Nullable Mesh takeAsker(String hash) {
        synchronized (MeshLevels.class) {
            Mesh alive = askers.stream()
                    .map(WeakReference::get)
                    .filter(Objects::nonNull)
                    .findAny()
                    .orElse(null);
            askers.clear();
            if (alive == null) {
                BY_HASH.invalidate(hash);
            }
            return alive;
        }
    }

    private void make(String hash) {
        try {
            Mesh mesh = takeAsker(hash);
            if (mesh != null && suit(mesh)) {
                levels.complete(Memory.scratch(mesh::makeLevels));
            }
        } catch (LinkageError e) {
            LOG.log(System.Logger.Level.WARNING, "A mesh is drawn in full: meshoptimizer does not load on this system");
        } catch (RuntimeException | OutOfMemoryError e) {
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
