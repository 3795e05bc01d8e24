package dev.diorama.view.tiles;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Budget;
import dev.diorama.scene.tiles.TileTree;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.PixelScale;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Decides which tiles one view wants, from the trees alone. It refines the tile with the largest error in pixels, of all
 * models together, until none strays too far or the budget is spent.
 */
final class Refinement {
    /** For a view that sets no {@code maxErrorPx}. */
    private static final double USUAL_ERROR_PX = 1.5;

    /** One view's tiles must fit in the heap together, beside those of others. */
    private static final long MOST_BYTES = Budget.HEAP.limit() / 3;

    private final Planes planes;
    private final PixelScale scale;
    private final double maxErrorPx;
    private final double[] box = new double[Boxes.STRIDE];
    private long pointsLeft;
    private long piecesLeft;
    private long bytesLeft = MOST_BYTES;
    private boolean isTruncated;

    Refinement(Planes planes, PixelScale scale, CullOptions options, int mostItems) {
        this.planes = planes;
        this.scale = scale;
        this.maxErrorPx = options.maxErrorPx() > 0 ? options.maxErrorPx() : USUAL_ERROR_PX;
        this.pointsLeft = options.maxPoints();
        this.piecesLeft = mostItems;
    }

    /** Whether a budget has left the picture coarser than it should be. */
    boolean isTruncated() {
        return isTruncated;
    }

    /** Returns the coarsest tiles, with the finer ones hanging from them. */
    List<Candidate> choose(List<Candidate.Placed> models) {
        List<Candidate> coarsest = new ArrayList<>();
        for (Candidate.Placed model : models) {
            addVisible(model, TileTree.ROOT, model.isNeverCulled() ? 0 : planes.allMask(), true, coarsest);
        }
        coarsest.sort(
                Comparator.comparingDouble((Candidate tile) -> -tile.sizePx).thenComparing(this::settleTie));
        List<Candidate> tops = new ArrayList<>();
        for (Candidate tile : coarsest) {
            if (spend(List.of(tile), null)) {
                tops.add(tile);
            }
        }
        Queue<Candidate> open = new PriorityQueue<>(
                Comparator.comparingDouble((Candidate tile) -> -tile.errorPx).thenComparing(this::settleTie));
        open.addAll(tops);
        while (!open.isEmpty() && open.element().errorPx > maxErrorPx) {
            Candidate tile = open.remove();
            boolean replaces = !tile.tree().isAdditive(tile.tile);
            List<Candidate> finer = new ArrayList<>();
            addChildren(tile, replaces, finer);
            if (spend(finer, replaces ? tile : null)) {
                tile.finer = finer;
                open.addAll(finer);
            }
        }
        return tops;
    }

    /** The list's own order changes with the handles, and must not decide. */
    private int settleTie(Candidate a, Candidate b) {
        int byNode = Long.compare(a.model.identity(), b.model.identity());
        return byNode != 0 ? byNode : Integer.compare(a.tile, b.tile);
    }

    private void addChildren(Candidate parent, boolean leavesHole, List<Candidate> into) {
        TileTree tree = parent.tree();
        for (int child = parent.tile + 1; child < tree.end(parent.tile); child = tree.end(child)) {
            addVisible(parent.model, child, parent.planeMask, leavesHole, into);
        }
    }

    /** A tile with no content gives way to its children, at once if nothing else would be drawn in its place. */
    private void addVisible(Candidate.Placed model, int tile, int mask, boolean leavesHole, List<Candidate> into) {
        TileTree tree = model.whole().tileset().tree;
        tree.box(tile, model.matrix(), box);
        int crossed = planes.classify(box, 0, mask);
        if (crossed == Planes.OUTSIDE) {
            return;
        }
        double error = tree.isLeaf(tile) ? 0 : tree.error(tile) * Affine.largestStretch(model.matrix());
        double pixelsPerUnit = scale.at(box);
        Candidate found = new Candidate(
                model, tile, crossed, error == 0 ? 0 : error * pixelsPerUnit, Boxes.girth(box, 0) * pixelsPerUnit);
        if (tree.hasContent(tile) || !leavesHole) {
            into.add(found);
        } else {
            addChildren(found, true, into);
        }
    }

    private boolean spend(List<Candidate> added, @Nullable Candidate replaced) {
        long points = 0;
        long pieces = 0;
        long bytes = 0;
        for (Candidate tile : added) {
            points += tile.tree().points(tile.tile);
            pieces += tile.tree().pieces(tile.tile);
            bytes += tile.tree().bytes(tile.tile);
        }
        if (replaced != null) {
            points -= replaced.tree().points(replaced.tile);
            pieces -= replaced.tree().pieces(replaced.tile);
            bytes -= replaced.tree().bytes(replaced.tile);
        }
        if (points > pointsLeft || pieces > piecesLeft || bytes > bytesLeft) {
            isTruncated = true;
            return false;
        }
        pointsLeft -= points;
        piecesLeft -= pieces;
        bytesLeft -= bytes;
        return true;
    }
}
