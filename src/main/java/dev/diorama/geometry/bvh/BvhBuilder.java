package dev.diorama.geometry.bvh;

import dev.diorama.geometry.math.Boxes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Splits items along the axis on which their centres spread most. A ray meets a box in proportion to its area, so of
 * the borders between sixteen bins the one is taken that gives the least sum of area times count.
 */
final class BvhBuilder {
    /** Below this depth items are halved as they come, so that no input makes the tree much deeper. */
    static final int DEEPEST_CHOSEN_SPLIT = 48;

    private static final int BINS = 16;

    private final double[] itemBoxes;
    private final int[] items;
    private final int leafSize;
    private final IntArrayList links = new IntArrayList();
    private final double[] box = new double[Boxes.STRIDE];
    private final double[] binBoxes = new double[BINS * Boxes.STRIDE];
    private final int[] binCounts = new int[BINS];
    private final double[] upperCosts = new double[BINS];

    // The bins of the split that is being chosen.
    private int axis;
    private double lowest;
    private double binsPerUnit;

    BvhBuilder(double[] itemBoxes, int count, int leafSize) {
        this.itemBoxes = itemBoxes;
        this.items = IntStream.range(0, count).toArray();
        this.leafSize = leafSize;
    }

    Bvh build() {
        links.size(2);
        build(Bvh.ROOT, 0, items.length, 0);
        return new Bvh(links.toIntArray(), items, itemBoxes);
    }

    private void build(int branch, int from, int to, int depth) {
        if (to - from <= leafSize) {
            links.set(2 * branch, from);
            links.set(2 * branch + 1, to);
            return;
        }
        int middle = depth < DEEPEST_CHOSEN_SPLIT && layOutBins(from, to)
                ? partition(from, to, to - from > BINS ? cheapestBorder(from, to) : BINS / 2)
                : (from + to) >>> 1;
        int child = links.size() / 2;
        links.set(2 * branch, child);
        links.set(2 * branch + 1, Bvh.NOT_A_LEAF);
        for (int i = 0; i < 4; i++) {
            links.add(0);
        }
        build(child, from, middle, depth + 1);
        build(child + 1, middle, to, depth + 1);
    }

    /** False if the centres coincide. Otherwise the first and the last bin each get an item. */
    private boolean layOutBins(int from, int to) {
        Boxes.clear(box, 0);
        for (int i = from; i < to; i++) {
            Boxes.includePoint(box, 0, center(items[i], 0), center(items[i], 1), center(items[i], 2));
        }
        axis = box[4] - box[1] > box[3] - box[0] ? 1 : 0;
        axis = box[5] - box[2] > box[axis + 3] - box[axis] ? 2 : axis;
        lowest = box[axis];
        binsPerUnit = BINS / (box[axis + 3] - lowest);
        return binsPerUnit > 0 && Double.isFinite(binsPerUnit);
    }

    private int cheapestBorder(int from, int to) {
        Arrays.fill(binCounts, 0);
        for (int bin = 0; bin < BINS; bin++) {
            Boxes.clear(binBoxes, bin * Boxes.STRIDE);
        }
        for (int i = from; i < to; i++) {
            int bin = bin(items[i]);
            binCounts[bin]++;
            Boxes.include(binBoxes, bin * Boxes.STRIDE, itemBoxes, items[i] * Boxes.STRIDE);
        }
        Boxes.clear(box, 0);
        for (int border = BINS - 1, count = 0; border > 0; border--) {
            count += binCounts[border];
            upperCosts[border] = count * areaWith(border);
        }
        Boxes.clear(box, 0);
        int cheapest = BINS / 2;
        double least = Double.POSITIVE_INFINITY;
        for (int border = 1, count = 0; border < BINS; border++) {
            count += binCounts[border - 1];
            double cost = count * areaWith(border - 1) + upperCosts[border];
            // Items along one line have no area, and are best halved.
            if (cost < least || (cost == least && border <= BINS / 2)) {
                least = cost;
                cheapest = border;
            }
        }
        return cheapest;
    }

    /** Adds a bin to the running box, and gives half of that box's area. */
    private double areaWith(int bin) {
        Boxes.include(box, 0, binBoxes, bin * Boxes.STRIDE);
        double x = box[3] - box[0];
        double y = box[4] - box[1];
        double z = box[5] - box[2];
        return x * y + y * z + z * x;
    }

    private int partition(int from, int to, int border) {
        int middle = from;
        for (int i = from; i < to; i++) {
            int item = items[i];
            if (bin(item) < border) {
                items[i] = items[middle];
                items[middle++] = item;
            }
        }
        return middle;
    }

    private int bin(int item) {
        return Math.min(BINS - 1, (int) ((center(item, axis) - lowest) * binsPerUnit));
    }

    /** Twice the centre, which sorts alike. */
    private double center(int item, int along) {
        return itemBoxes[item * Boxes.STRIDE + along] + itemBoxes[item * Boxes.STRIDE + 3 + along];
    }
}
