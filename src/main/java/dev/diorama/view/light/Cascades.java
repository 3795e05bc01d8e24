package dev.diorama.view.light;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.Search;
import dev.diorama.view.list.Shadow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Lays the main light's shadow maps over what a view shows. Each reaches further into the view than the one before.
 *
 * <p>It works in the light's space, where the light travels down −Z. A map grows in steps and moves by whole texels,
 * so that the edges of shadows hold still while the camera or an item moves a little.
 */
final class Cascades {
    /** A map's rim is not read (see shadow.glsl), and snapping moves it by up to a step. */
    private static final double MARGIN = 1.17;

    private static final double STEPS_PER_SIDE = 16;
    private static final double SIZES_PER_OCTAVE = 4;

    /** Of the depths that two cascades reach: the ratio to aim for, and the largest between the last and the first. */
    private static final double USUAL_RATIO = 4;

    private static final double WIDEST_RATIO = 1024;

    /** The first cascade reaches the camera's target, if that is within so many metres. */
    private static final double NEARBY = 10;

    private final DrawList list;
    private final Vec3 travel;
    private final Matrix4d toLight;
    private final double[] packed = new double[Matrices.STRIDE];
    private final double[] box = new double[Boxes.STRIDE];

    /** The box in the light's space around the lit items in view. */
    private final double[] lit;

    Cascades(DrawList list, Vec3 travel) {
        this.list = list;
        this.travel = travel;
        Vector3d ahead = travel.toJoml();
        toLight = new Matrix4d().setLookAlong(ahead, new Vector3d().setComponent(ahead.minComponent(), 1));
        Matrices.store(toLight, packed, 0);
        lit = around(list.items());
    }

    /** What may cast a shadow into the view, from within it or from outside. */
    DrawItems casters(Search search) {
        double[] shaded = shadedUpTo(list.camera().far());
        return shaded == null ? new DrawItems() : search.within(planes -> narrowToColumn(planes, shaded));
    }

    /** The sharpest first; none if nothing lit is in view. */
    List<Matrix4dc> projections(DrawItems casters) {
        double top = Math.max(lit[5], around(casters)[5]);
        List<Matrix4dc> projections = new ArrayList<>();
        double widthOfNext = Double.POSITIVE_INFINITY;
        for (double reach : reaches()) {
            double[] shaded = shadedUpTo(reach);
            // One that is hardly sharper than the next is not worth drawing.
            if (shaded != null && 2 * width(shaded) <= widthOfNext) {
                Matrix4d projection = projection(shaded, top);
                if (projection.isFinite()) {
                    projections.add(0, projection);
                    widthOfNext = width(shaded);
                }
            }
        }
        return projections;
    }

    /** The depths up to which cascades reach, the farthest first. */
    private double[] reaches() {
        ViewCamera camera = list.camera();
        double toTarget = camera.eye().toJoml().distance(camera.target().toJoml());
        double first = Math.max(Math.max(8 * camera.near(), Math.min(toTarget, NEARBY)), camera.far() / WIDEST_RATIO);
        double ratio = camera.far() / first;
        if (camera.isOrthographic() || ratio < 2) {
            return new double[] {camera.far()};
        }
        int steps = (int) Math.min(Shadow.MOST_CASCADES - 1, Math.ceil(Math.log(ratio) / Math.log(USUAL_RATIO)));
        return IntStream.rangeClosed(0, steps)
                .mapToDouble(step -> camera.far() / Math.pow(ratio, (double) step / steps))
                .toArray();
    }

    /** The box in the light's space around the lit surfaces in view up to a depth; null if there are none. */
    private double @Nullable [] shadedUpTo(double depth) {
        double[] region = frustumUpTo(depth);
        for (int axis = 0; axis < 3; axis++) {
            region[axis] = Math.max(region[axis], lit[axis]);
            region[3 + axis] = Math.min(region[3 + axis], lit[3 + axis]);
            if (!(region[axis] <= region[3 + axis])) {
                return null;
            }
        }
        return region;
    }

    private static double width(double[] region) {
        return Math.max(region[3] - region[0], region[4] - region[1]);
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
            if (!Shadows.isLit(items.part(item))) {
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

    private Matrix4d projection(double[] region, double top) {
        double needed = MARGIN * width(region);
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
