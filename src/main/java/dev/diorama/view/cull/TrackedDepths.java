package dev.diorama.view.cull;

import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;

/** The {@link DepthRange} of a tracked list. All items are looked at again only when one that set a limit has changed. */
public final class TrackedDepths {
    private static final int STRIDE = 2;

    private final DepthRange all;
    private final DepthRange one;

    /** For each item: its nearest depth, negative if the eye is inside it, and its farthest. */
    private double[] depths = DoubleArrays.EMPTY_ARRAY;

    private boolean isStale;

    public TrackedDepths(ViewCamera camera, DrawItems items) {
        all = new DepthRange(camera);
        one = new DepthRange(camera);
        for (int item = 0; item < items.size(); item++) {
            measure(items, item, true);
        }
    }

    public void measure(DrawItems items, int item, boolean isNew) {
        if (!all.isOpen()) {
            return;
        }
        if (!isNew) {
            forget(item);
        }
        one.clear();
        one.include(items, item);
        depths = DoubleArrays.grow(depths, (item + 1) * STRIDE);
        depths[item * STRIDE] = one.eyeInsideABox ? -one.nearest : one.nearest;
        depths[item * STRIDE + 1] = one.farthest;
        include(item);
    }

    /** For an item whose place the last has taken. */
    public void swapOut(int item, int last) {
        if (all.isOpen()) {
            forget(item);
            System.arraycopy(depths, last * STRIDE, depths, item * STRIDE, STRIDE);
        }
    }

    public ViewCamera fitted(int itemCount) {
        if (isStale) {
            all.clear();
            for (int item = 0; item < itemCount; item++) {
                include(item);
            }
            isStale = false;
        }
        return all.fitted(itemCount == 0);
    }

    private void forget(int item) {
        isStale |= depths[item * STRIDE] <= all.nearest || depths[item * STRIDE + 1] >= all.farthest;
    }

    private void include(int item) {
        double near = depths[item * STRIDE];
        all.eyeInsideABox |= near < 0;
        all.nearest = Math.abs(near) < all.nearest ? Math.abs(near) : all.nearest;
        all.farthest = depths[item * STRIDE + 1] > all.farthest ? depths[item * STRIDE + 1] : all.farthest;
    }
}
