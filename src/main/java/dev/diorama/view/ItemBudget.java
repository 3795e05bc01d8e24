package dev.diorama.view;

import dev.diorama.geometry.Boxes;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Cuts a list down to the items that are largest on screen. */
final class ItemBudget {
    private ItemBudget() {}

    static void apply(DrawItems items, ViewCamera camera, int most) {
        if (items.size() <= most) {
            return;
        }
        BitSet kept = new BitSet();
        if (most > 0) {
            double[] smallness = new double[items.size()];
            double[] box = new double[Boxes.STRIDE];
            for (int item = 0; item < smallness.length; item++) {
                double depth = Math.abs(items.depth(item, camera, box));
                smallness[item] = (camera.isOrthographic() ? 1 : depth) / Boxes.girth(box, 0);
            }
            int[] order = IntStream.range(0, smallness.length).toArray();
            DoubleArrays.radixSortIndirect(order, smallness, true);
            IntStream.of(order).limit(most).forEach(kept::set);
        }
        items.retain(kept);
    }
}
