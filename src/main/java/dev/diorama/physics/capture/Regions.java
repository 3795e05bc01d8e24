package dev.diorama.physics.capture;

import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.scene.change.ChangeSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The packed boxes around some bodies, within which obstacles matter. */
public final class Regions {
    /** Around them all. */
    public final double[] box = Boxes.newEmpty();

    private final @Nullable Bvh tree;

    public Regions(List<double[]> regions) {
        double[] packed = new double[regions.size() * Boxes.STRIDE];
        for (int i = 0; i < regions.size(); i++) {
            Boxes.copy(regions.get(i), 0, packed, i * Boxes.STRIDE);
            Boxes.include(box, 0, regions.get(i), 0);
        }
        tree = regions.isEmpty() ? null : Bvh.over(packed, regions.size(), 1);
    }

    public boolean touch(double[] other) {
        return countTouching(other, 1) > 0;
    }

    /** It stops counting at {@code most}. */
    public int countTouching(double[] other, int most) {
        return tree == null || Boxes.isEmpty(other, 0) ? 0 : count(tree, Bvh.ROOT, other, most);
    }

    private static int count(Bvh tree, int branch, double[] other, int most) {
        if (most == 0 || Boxes.squaredGap(tree.boxes, branch * Boxes.STRIDE, other, 0) != 0) {
            return 0;
        }
        if (tree.isLeaf(branch)) {
            return Math.min(most, tree.end(branch) - tree.first(branch));
        }
        int first = count(tree, tree.first(branch), other, most);
        return first + count(tree, tree.first(branch) + 1, other, most - first);
    }

    /** False only if all that is stored within the regions is as it was. A change set tells where a move was, but not an edit. */
    public boolean mayDifferAfter(ChangeSet changes) {
        return changes.isEverything()
                || changes.editedCount() > 0
                || changes.removedCount() > 0
                || IntStream.range(0, changes.movedCount()).anyMatch(index -> changes.movedWithin(index, box));
    }
}
