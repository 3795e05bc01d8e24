package dev.diorama.view.cull;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.view.camera.PixelScale;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Drops the items that are too small in the picture to matter. */
public final class SizeFilter {
    private SizeFilter() {}

    /** An item's size is the diagonal of its box, and for points and lines their width on top. */
    public static void apply(SpatialIndex index, ViewCamera camera, double minSizePx, DrawItems items) {
        apply(index, camera, minSizePx, items, null);
    }

    /** Adds those that it drops to {@code dropped}. */
    public static void apply(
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
