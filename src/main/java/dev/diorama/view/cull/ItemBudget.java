package dev.diorama.view.cull;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Cuts a list down to the items that are largest on screen. */
public final class ItemBudget {
    private ItemBudget() {}

    public static void apply(DrawItems items, ViewCamera camera, int most) {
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
            settleTie(items, order, smallness, most);
            IntStream.of(order).limit(most).forEach(kept::set);
        }
        items.retain(kept);
    }

    /** Among the equals on both sides of the cut the keys decide, since the list's own order changes with the handles. */
    private static void settleTie(DrawItems items, int[] order, double[] smallness, int cut) {
        double tied = smallness[order[cut]];
        int from = cut;
        while (from > 0 && Double.compare(smallness[order[from - 1]], tied) == 0) {
            from--;
        }
        if (from == cut) {
            return;
        }
        long[] keys = new long[order.length];
        int to = from;
        for (; to < order.length && Double.compare(smallness[order[to]], tied) == 0; to++) {
            keys[order[to]] = items.keyHash(order[to]);
        }
        LongArrays.radixSortIndirect(order, keys, from, to, false);
    }
}
