package dev.diorama.view;

import dev.diorama.geometry.Boxes;
import dev.diorama.scene.SpatialIndex;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Drops the items that are too small in the picture to matter. */
final class SizeFilter {
    private SizeFilter() {}

    /** An item's size is the diagonal of its box, and for points and lines their width on top. */
    static void apply(SpatialIndex index, ViewCamera camera, double minSizePx, DrawItems items) {
        apply(index, camera, minSizePx, items, null);
    }

    /** Adds those that it drops to {@code dropped}. */
    static void apply(
            SpatialIndex index, ViewCamera camera, double minSizePx, DrawItems items, @Nullable SmallItems dropped) {
        if (minSizePx == 0) {
            return;
        }
        PixelScale scale = new PixelScale(camera);
        double[] box = new double[Boxes.STRIDE];
        BitSet kept = new BitSet();
        for (int item = 0; item < items.size(); item++) {
            items.box(index, item, box);
            double size = Math.sqrt(Boxes.squaredSpan(box, box)) * scale.at(box);
            if (!(size < minSizePx)
                    || size + items.part(index, item).stroke() >= minSizePx
                    || index.isNeverCulled(items.slot(item))) {
                kept.set(item);
            } else if (dropped != null) {
                dropped.add(index.ordinal(items.slot(item)), items.partIndex(item));
            }
        }
        items.retain(kept);
    }
}
