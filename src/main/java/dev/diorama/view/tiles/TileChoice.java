package dev.diorama.view.tiles;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.paging.Page;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.StandIn;
import dev.diorama.scene.tiles.Tiled;
import dev.diorama.view.camera.Frustum;
import dev.diorama.view.camera.PixelScale;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.CullStats;
import dev.diorama.view.list.DrawItems;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Puts tiles in the place of the tiled models in a draw list. It never waits for the store: what it lacks it leaves out,
 * and names in {@link #missing}. One serves one thread at a time.
 */
public final class TileChoice {
    /** A tile this small is not worth a frame of its own on the way to finer ones. */
    private static final long SMALL_BYTES = 200 << 10;

    private static final int MOST_REQUESTED = 4;
    private static final Executor AFTER_A_PAUSE = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

    /** A tile that a frame has reached: it is listed, or it is refined, or both. */
    private record Reached(List<Piece> pieces, boolean isRefined) {}

    private final boolean isProgressive;
    private final Planes planes = new Planes();
    private final double[] matrix = new double[Matrices.STRIDE];
    private final List<Candidate> missing = new ArrayList<>();
    private Map<Candidate.Key, Reached> before = Map.of();
    private Map<Candidate.Key, Reached> reached = Map.of();
    private boolean hasModels;
    private boolean hasNextStep;

    /** A progressive one goes a level deeper with each frame, so that a client has coarse tiles to show at once. */
    public TileChoice(boolean isProgressive) {
        this.isProgressive = isProgressive;
    }

    /** Whether the last list had a tiled model in view. */
    public boolean hasModels() {
        return hasModels;
    }

    /** What must be loaded before the last list can be made in full. */
    public List<Page<?>> missing() {
        return missing.stream().<Page<?>>map(Candidate::listed).toList();
    }

    /** Starts to load the most needed of what is missing. When any of the results completes, the next list will be finer. */
    public List<CompletableFuture<?>> nextSteps() {
        List<CompletableFuture<?>> steps = new ArrayList<>();
        missing.stream()
                .sorted(Comparator.comparingDouble(tile -> -tile.sizePx))
                .limit(MOST_REQUESTED)
                .forEach(tile -> steps.add(tile.listed().request().exceptionallyAsync(failure -> null, AFTER_A_PAUSE)));
        if (hasNextStep) {
            steps.add(CompletableFuture.completedFuture(null));
        }
        return steps;
    }

    /** The list must be detached. */
    public CullStats.Tiles apply(SpatialIndex index, ViewCamera camera, ViewRequest view, DrawItems items) {
        List<Candidate.Placed> models = modelsIn(index, items);
        missing.clear();
        hasNextStep = false;
        hasModels = !models.isEmpty();
        before = reached;
        reached = hasModels ? new HashMap<>() : Map.of();
        if (!hasModels) {
            return CullStats.Tiles.COMPLETE;
        }
        Frustum.planesOf(camera, planes);
        view.clip().forEach(planes::add);
        int room = requireNonNullElse(view.maxItems(), Integer.MAX_VALUE) - (items.size() - models.size());
        Refinement refinement =
                new Refinement(planes, new PixelScale(camera), view.cullOptions(), Math.max(models.size(), room));
        refinement.choose(models).forEach(tile -> list(tile, items));
        BitSet kept = new BitSet();
        kept.set(0, items.size());
        models.forEach(model -> kept.clear(model.item()));
        items.retain(kept);
        before = Map.of();
        return new CullStats.Tiles(refinement.isTruncated(), hasNextStep || !missing.isEmpty());
    }

    private static List<Candidate.Placed> modelsIn(SpatialIndex index, DrawItems items) {
        List<Candidate.Placed> models = new ArrayList<>();
        for (int item = 0; item < items.size(); item++) {
            if (items.part(item).tiled() instanceof Tiled.Whole whole) {
                double[] world = new double[Matrices.STRIDE];
                items.copyWorld(item, world);
                models.add(new Candidate.Placed(
                        whole,
                        item,
                        items.identity(item),
                        whole.toWorld(world),
                        index.isNeverCulled(items.slot(item))));
            }
        }
        return models;
    }

    private void list(Candidate tile, DrawItems items) {
        List<Candidate> finer = tile.finer;
        boolean isAdditive = tile.tree().isAdditive(tile.tile);
        List<Piece> pieces = finer != null && !isAdditive && !isProgressive ? List.of() : piecesOf(tile);
        if (pieces == null && isProgressive) {
            return;
        }
        boolean isRefined = finer != null && (!isProgressive || mayRefine(tile, finer));
        if (pieces != null) {
            reached.put(tile.key(), new Reached(pieces, isRefined));
            if (!isRefined || isAdditive) {
                pieces.forEach(piece -> add(tile, piece, isRefined, items));
            }
        }
        if (finer != null && isRefined) {
            finer.forEach(child -> list(child, items));
        }
    }

    /** A tile gives way only to all of its children at once. One that has done so does not come back for a new one. */
    private boolean mayRefine(Candidate tile, List<Candidate> finer) {
        Reached last = before.get(tile.key());
        if (last == null && tile.tree().bytes(tile.tile) > SMALL_BYTES) {
            hasNextStep = true;
            return false;
        }
        return (last != null && last.isRefined())
                || tile.tree().isAdditive(tile.tile)
                || finer.stream().filter(child -> piecesOf(child) == null).count() == 0;
    }

    private @Nullable List<Piece> piecesOf(Candidate tile) {
        if (!tile.tree().hasContent(tile.tile)) {
            return List.of();
        }
        Reached last = isProgressive ? before.get(tile.key()) : null;
        List<Piece> pieces = last != null ? last.pieces() : tile.listed().ifLoaded();
        if (pieces == null) {
            missing.add(tile);
        }
        return pieces;
    }

    private void add(Candidate tile, Piece piece, boolean hasFinerOnTop, DrawItems items) {
        Tiled.Whole whole = tile.model.whole();
        Tiled.Item item = new Tiled.Item(whole, tile.tile, piece.index(), piece.primitives(), hasFinerOnTop);
        piece.place(tile.model.matrix(), matrix);
        items.addTile(
                tile.model.item(),
                whole.partIndex(tile.tile, piece),
                new Part(SizedMesh.of(piece.mesh()), item.styled(piece.material()), item),
                matrix);
    }

    /** What the last frame's tiles take in the heap. */
    public long heapBytes() {
        return (long) StandIn.BYTES * reached.size();
    }
}
