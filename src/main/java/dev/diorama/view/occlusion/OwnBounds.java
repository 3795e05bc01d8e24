package dev.diorama.view.occlusion;

import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.scene.Branches;
import dev.diorama.scene.SpatialIndex;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.joml.Matrix4dc;

/**
 * The box around a subtree's visible parts, in the axes of its top node. A branch that lies within the box found so
 * far is passed over, as most of a full room is.
 */
final class OwnBounds {
    /** Of a box's half sizes. What stands on the floor must not seem to reach below it by rounding. */
    private static final double ROUNDING = 1e-9;

    private final SpatialIndex index;
    private final double[] toOwn;
    private final double[] origin = new double[3];
    private final double[] found = Boxes.newEmpty();
    private final double[] box = new double[Boxes.STRIDE];
    private final double[] world = new double[Matrices.STRIDE];
    private final IntArrayList waiting = new IntArrayList();

    private OwnBounds(SpatialIndex index, int top, Matrix4dc worldToOwn) {
        this.index = index;
        toOwn = Matrices.pack(worldToOwn);
        // Subtracting the origin first keeps the digits of a node far out.
        Arrays.fill(toOwn, 9, Matrices.STRIDE, 0);
        index.world(top, world, 0);
        System.arraycopy(world, 9, origin, 0, 3);
    }

    /** A packed box, which is empty if nothing shows. */
    static double[] around(SpatialIndex index, int top, Matrix4dc worldToOwn) {
        return new OwnBounds(index, top, worldToOwn).search(top);
    }

    private double[] search(int top) {
        IntConsumer add = waiting::add;
        waiting.add(top);
        while (!waiting.isEmpty()) {
            int branch = waiting.popInt();
            if (canWiden(branch)) {
                includeParts(branch);
                Branches.forEachBelow(index, branch, add);
            }
        }
        return found;
    }

    private void includeParts(int branch) {
        for (int part = 0; Branches.isNode(branch) && part < index.partCount(branch); part++) {
            index.world(branch, world, 0);
            Affine.relative(toOwn, origin, world, world);
            index.copyPartBox(branch, part, box, 0);
            Boxes.transform(box, 0, world, 0, box, 0);
            Boxes.include(found, 0, box, 0);
        }
    }

    private boolean canWiden(int branch) {
        Branches.box(index, branch, box);
        if (Boxes.isEmpty(box, 0) || (Branches.isNode(branch) && index.isHidden(branch))) {
            return false;
        }
        for (int axis = 0; axis < 3; axis++) {
            double half = (box[axis + 3] - box[axis]) / 2;
            box[axis] += half - origin[axis];
            box[axis + 3] = half * (1 - ROUNDING);
        }
        Boxes.transform(box, 0, toOwn, 0, box, 0);
        return !Boxes.contains(found, 0, box, 0);
    }
}
