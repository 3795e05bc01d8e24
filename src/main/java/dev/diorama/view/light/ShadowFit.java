package dev.diorama.view.light;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.scene.component.Part;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.cull.ItemBudget;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.Search;
import dev.diorama.view.list.Shadow;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.BitSet;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Lays the main light's shadow map over what a view shows, and finds what shades that from outside the view.
 *
 * <p>It works in the light's space, where the light travels down −Z. The map grows in steps and moves by whole texels,
 * so that the edges of shadows hold still while the camera or an item moves a little.
 */
public final class ShadowFit {
    /** Shadows fade out in the map's rim (see shadow.glsl), and snapping moves it by up to a step. */
    private static final double MARGIN = 1.17;

    private static final double STEPS_PER_SIDE = 16;
    private static final double SIZES_PER_OCTAVE = 4;

    private final DrawList list;
    private final Vec3 travel;
    private final Matrix4d toLight;
    private final double[] packed = new double[Matrices.STRIDE];
    private final double[] box = new double[Boxes.STRIDE];

    private ShadowFit(DrawList list, Vec3 travel) {
        this.list = list;
        this.travel = travel;
        Vector3d ahead = travel.toJoml();
        toLight = new Matrix4d().setLookAlong(ahead, new Vector3d().setComponent(ahead.minComponent(), 1));
        Matrices.store(toLight, packed, 0);
    }

    /**
     * Null if the picture has no shadows.
     *
     * @param mostItems what the items and the casters may number together
     */
    public static @Nullable Shadow of(DrawList list, int mostItems, Search search) {
        int main = list.lighting().main();
        if (!list.display().shadows() || main < 0) {
            return null;
        }
        return new ShadowFit(list, list.lighting().lights().get(main).direction()).fit(mostItems, search);
    }

    private @Nullable Shadow fit(int mostItems, Search search) {
        double[] shaded = shadedRegion();
        if (shaded == null) {
            return null;
        }
        DrawItems casters = list.items().size() < mostItems
                ? search.within(planes -> narrowToColumn(planes, shaded))
                : new DrawItems();
        keepOnlyCasters(casters);
        ItemBudget.apply(casters, list.camera(), mostItems - list.items().size());
        double top = Math.max(around(list.items())[5], around(casters)[5]);
        Matrix4d projection = projection(shaded, top);
        return projection.isFinite() ? new Shadow(projection, casters) : null;
    }

    /** The box in the light's space around the lit surfaces that are in view and near enough; null if there are none. */
    private double @Nullable [] shadedRegion() {
        double[] region = around(list.items());
        double[] seen = frustumUpTo(reach());
        for (int axis = 0; axis < 3; axis++) {
            region[axis] = Math.max(region[axis], seen[axis]);
            region[3 + axis] = Math.min(region[3 + axis], seen[3 + axis]);
            if (!(region[axis] <= region[3 + axis])) {
                return null;
            }
        }
        return region;
    }

    /** One map cannot be sharp both at the camera's feet and at the horizon, so shadows end at this depth. */
    private double reach() {
        ViewCamera camera = list.camera();
        double toTarget = camera.eye().toJoml().distance(camera.target().toJoml());
        double wanted = Math.max(Math.max(6 * toTarget, 40 * camera.near()), camera.far() / 16);
        return camera.isOrthographic() ? camera.far() : Math.min(wanted, camera.far());
    }

    private double[] frustumUpTo(double far) {
        ViewCamera camera = list.camera();

        double[] corners = Boxes.newEmpty();
        for (int corner = 0; corner < 8; corner++) {
            Vector3d point = toLight.transformPosition(camera.corner(corner % 4, corner < 4 ? camera.near() : far));
            Boxes.includePoint(corners, 0, point.x, point.y, point.z);
        }
        return corners;
    }

    /** The box in the light's space around the items that take part in lighting. */
    private double[] around(DrawItems items) {
        double[] all = Boxes.newEmpty();
        for (int item = 0; item < items.size(); item++) {
            if (!isLit(items.part(item))) {
                continue;
            }
            items.box(item, box);
            for (int axis = 0; axis < 3; axis++) {
                double center = 0;
                double reach = 0;
                for (int k = 0; k < 3; k++) {
                    center += packed[3 * k + axis] * (box[3 + k] + box[k]) / 2;
                    reach += Math.abs(packed[3 * k + axis]) * (box[3 + k] - box[k]) / 2;
                }
                all[axis] = Math.min(all[axis], center - reach);
                all[3 + axis] = Math.max(all[3 + axis], center + reach);
            }
        }
        return all;
    }

    /** Leaves of the frustum all that lies between the light and the region, and can cast a shadow into the view. */
    private void narrowToColumn(Planes planes, double[] region) {
        planes.openAgainst(travel);
        for (int axis = 0; axis < 3; axis++) {
            planes.add(packed[axis], packed[3 + axis], packed[6 + axis], region[axis]);
            if (axis < 2) {
                planes.add(-packed[axis], -packed[3 + axis], -packed[6 + axis], -region[3 + axis]);
            }
        }
        list.clip().forEach(planes::add);
    }

    private void keepOnlyCasters(DrawItems found) {
        DrawItems seen = list.items();
        LongSet isSeen = new LongOpenHashSet(seen.size());
        for (int item = 0; item < seen.size(); item++) {
            isSeen.add(seen.identity(item));
        }
        BitSet kept = new BitSet();
        for (int item = 0; item < found.size(); item++) {
            kept.set(
                    item,
                    !isSeen.contains(found.identity(item))
                            && isLit(found.part(item))
                            && !found.part(item).material().isTransmissive());
        }
        found.retain(kept);
    }

    private static boolean isLit(Part part) {
        return part.geometry().mesh().primitive() == Primitive.TRIANGLES
                && !part.material().unlit()
                && !part.material().wireframe();
    }

    private Matrix4d projection(double[] region, double top) {
        double needed = MARGIN * Math.max(region[3] - region[0], region[4] - region[1]);
        double side = Math.pow(2, Math.ceil(Math.log(needed) / Math.log(2) * SIZES_PER_OCTAVE) / SIZES_PER_OCTAVE);
        double x = snapped((region[0] + region[3]) / 2, side);
        double y = snapped((region[1] + region[4]) / 2, side);
        double depth = Math.pow(2, Math.ceil(Math.log(Math.max(MARGIN * (top - region[2]), side)) / Math.log(2)));
        double z = snapped((region[2] + top) / 2, depth);
        return new Matrix4d()
                .scaling(2 / side, 2 / side, -2 / depth)
                .translate(-x, -y, -z)
                .mul(toLight);
    }

    private static double snapped(double middle, double side) {
        double step = side / STEPS_PER_SIDE;
        return Math.rint(middle / step) * step;
    }
}
