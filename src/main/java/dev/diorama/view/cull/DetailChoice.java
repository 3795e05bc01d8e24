package dev.diorama.view.cull;

import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshLevels;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.scene.component.Part;
import dev.diorama.view.camera.PixelScale;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Swaps heavy meshes for the coarsest of their levels that strays no more than a view allows. It remembers its last
 * choices, and goes coarser only with room to spare, so an item at a threshold does not flicker.
 */
public final class DetailChoice {
    private static final double SHARE_TO_GO_COARSER = 0.75;
    private static final int UNKNOWN = Integer.MAX_VALUE;

    private final Set<MeshLevels> awaited = new HashSet<>();
    private final IdentityHashMap<Part, @Nullable Part[]> coarseParts = new IdentityHashMap<>();
    private final double[] box = new double[Boxes.STRIDE];
    private final double[] matrix = new double[Matrices.STRIDE];
    private Long2IntOpenHashMap before = new Long2IntOpenHashMap();
    private Long2IntOpenHashMap chosen = new Long2IntOpenHashMap();
    private final LongSet simplifiedItems = new LongOpenHashSet();
    private boolean isPartial;

    public void startFrame() {
        Long2IntOpenHashMap spare = before;
        before = chosen;
        chosen = spare;
        chosen.clear();
        simplifiedItems.clear();
        isPartial = false;
        awaited.clear();
    }

    /** For a frame that chooses anew for only some of the items. */
    public void continueFrame() {
        isPartial = true;
    }

    public void forget(long keyHash) {
        chosen.remove(keyHash);
        simplifiedItems.remove(keyHash);
    }

    /** Of the items that were chosen for since the frame started. */
    public int simplified() {
        return simplifiedItems.size();
    }

    /** The levels that this frame would have liked, and that are still being made. */
    public List<CompletableFuture<?>> awaited() {
        return awaited.isEmpty()
                ? List.of()
                : awaited.stream().<CompletableFuture<?>>map(MeshLevels::made).toList();
    }

    /** Returns how many items got a simpler mesh. */
    public int apply(ViewCamera camera, double maxErrorPx, DrawItems items) {
        if (maxErrorPx == 0) {
            return 0;
        }
        PixelScale scale = new PixelScale(camera);
        int simplified = 0;
        for (int item = 0; item < items.size(); item++) {
            Part part = items.part(item);
            Mesh mesh = part.geometry().mesh();
            if (isPartial) {
                simplifiedItems.remove(items.keyHash(item));
            }
            if (part.tiled() != null
                    || !MeshLevels.suit(mesh)
                    || part.material().wireframe()) {
                continue;
            }
            List<MeshLevels.Level> levels = mesh.levels().ifMade();
            if (levels == null) {
                awaited.add(mesh.levels());
                continue;
            }
            items.box(item, box);
            items.meshMatrix(item, matrix, 0);
            long key = items.keyHash(item);
            int level = choose(
                    levels,
                    maxErrorPx / (scale.at(box) * Affine.largestStretch(matrix)),
                    (isPartial ? chosen : before).getOrDefault(key, UNKNOWN));
            chosen.put(key, level);
            if (level > 0) {
                items.setPart(item, coarse(part, levels, level));
                simplified++;
                simplifiedItems.add(key);
            }
        }
        coarseParts.clear();
        return simplified;
    }

    /** 0 is the mesh itself. */
    private static int choose(List<MeshLevels.Level> levels, double allowed, int last) {
        int level = 0;
        while (level < levels.size()
                && levels.get(level).error() < allowed * (level < last ? 1 : SHARE_TO_GO_COARSER)) {
            level++;
        }
        return level;
    }

    private Part coarse(Part part, List<MeshLevels.Level> levels, int level) {
        @Nullable Part[] known = coarseParts.computeIfAbsent(part, unused -> new Part[levels.size()]);
        Part coarse = known[level - 1];
        if (coarse == null) {
            SizedMesh full = part.geometry();
            coarse = new Part(new SizedMesh(levels.get(level - 1).mesh(), full.scale()), part.material());
            known[level - 1] = coarse;
        }
        return coarse;
    }
}
