package dev.diorama.scene;

import static dev.diorama.geometry.math.Boxes.STRIDE;
import static dev.diorama.scene.kernel.NodeTable.NONE;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.mesh.Attribute;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.paging.Deferral;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The box around a subtree's vertices. The graph's own boxes go around turned boxes, and so can be too large by √3; but
 * whatever has such a box inside the bounds found so far cannot widen them, and is skipped. Going first to the part
 * that reaches farthest on each side leaves little else to look at.
 */
final class ExactBounds {
    /** A box and its vertices are rounded differently, which must not defeat the skipping. */
    private static final double ROUNDING = 1e-15;

    private final SpatialIndex index;
    private final boolean withHidden;
    private final IntPredicate counts;
    private final double[] found = Boxes.newEmpty();
    private final double[] padded = Boxes.newEmpty();
    private final double[] scratch = new double[STRIDE];
    private final double[] matrix = new double[Matrices.STRIDE];
    /** {@link Branches} still to look at. */
    private final IntArrayList volumes = new IntArrayList();

    private final Int2ObjectMap<Optional<Aabb>> known;

    ExactBounds(SpatialIndex index, boolean withHidden, IntPredicate counts) {
        this(index, withHidden, counts, Int2ObjectMaps.emptyMap());
    }

    /** {@code known} has the bounds of subtrees that are known already. */
    ExactBounds(SpatialIndex index, boolean withHidden, IntPredicate counts, Int2ObjectMap<Optional<Aabb>> known) {
        this.counts = counts;
        this.known = known;
        this.index = index;
        this.withHidden = withHidden;
    }

    @Nullable
    Aabb around(int top) {
        if (index.firstChild(top) != NONE) {
            for (int side = 0; side < STRIDE; side++) {
                followFarthest(top, side);
            }
        }
        volumes.add(top);
        while (!volumes.isEmpty()) {
            int volume = volumes.popInt();
            if (canWiden(volume)) {
                open(volume);
            }
        }
        return Boxes.toAabb(found, 0);
    }

    private void followFarthest(int top, int side) {
        volumes.add(top);
        while (!volumes.isEmpty()) {
            int farthest = volumes.getInt(0);
            for (int i = 1; i < volumes.size(); i++) {
                if (reach(volumes.getInt(i), side) > reach(farthest, side)) {
                    farthest = volumes.getInt(i);
                }
            }
            volumes.clear();
            if (canWiden(farthest)) {
                open(farthest);
            }
        }
    }

    private double reach(int volume, int side) {
        return side < 3 ? -box(volume)[side] : box(volume)[side];
    }

    /** Good until the next call. */
    private double[] box(int volume) {
        Branches.box(index, volume, scratch);
        return scratch;
    }

    private boolean canWiden(int volume) {
        return (!Branches.isNode(volume) || withHidden || !index.isHidden(volume))
                && !Boxes.contains(padded, 0, box(volume), 0);
    }

    /** Takes in a volume's own geometry, and queues what lies directly below it. */
    private void open(int volume) {
        if (Branches.isNode(volume) && known.containsKey(volume)) {
            known.get(volume).ifPresent(this::include);
            return;
        }
        if (Branches.isNode(volume) && counts.test(volume)) {
            includeGeometry(volume);
        }
        Branches.forEachBelow(index, volume, volumes::add);
    }

    private void include(Aabb box) {
        Boxes.includePoint(found, 0, box.min().x(), box.min().y(), box.min().z());
        Boxes.includePoint(found, 0, box.max().x(), box.max().y(), box.max().z());
        pad();
    }

    private void includeGeometry(int node) {
        for (int part = 0; part < index.partCount(node); part++) {
            index.partBox(node, part, scratch);
            if (!Boxes.contains(padded, 0, scratch, 0)) {
                SizedMesh geometry = posedIfLoaded(node, part);
                index.world(node, matrix, 0);
                geometry.stretch(matrix, 0, matrix, 0);
                geometry.mesh().includeIn(found, matrix);
                pad();
            }
        }
    }

    /** At rest while its page is yet to be loaded, after which the read runs again. */
    private SizedMesh posedIfLoaded(int node, int part) {
        SizedMesh rest = index.part(index.appearance(node), part).geometry();
        Mesh mesh = rest.mesh();
        boolean isAtHand = !mesh.has(Attribute.RIG)
                || mesh.isLoaded()
                || Deferral.resultOf(mesh, Mesh.class, false, mesh::load) != null;
        return isAtHand ? index.posed(node, part) : rest;
    }

    private void pad() {
        for (int axis = 0; axis < 3; axis++) {
            double slack = ROUNDING * Math.max(Math.abs(found[axis]), Math.abs(found[axis + 3]));
            padded[axis] = found[axis] - slack;
            padded[axis + 3] = found[axis + 3] + slack;
        }
    }
}
