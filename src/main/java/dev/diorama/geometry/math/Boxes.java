package dev.diorama.geometry.math;

import org.jspecify.annotations.Nullable;

/**
 * Axis-aligned boxes packed in arrays: six doubles each, the minima and then the maxima. An empty box has infinite
 * minima and maxima of the opposite sign, so that it needs no special case in a union.
 */
public final class Boxes {
    public static final int STRIDE = 6;

    private Boxes() {}

    public static double[] newEmpty() {
        double[] box = new double[STRIDE];
        clear(box, 0);
        return box;
    }

    public static void clear(double[] box, int at) {
        box[at] = box[at + 1] = box[at + 2] = Double.POSITIVE_INFINITY;
        box[at + 3] = box[at + 4] = box[at + 5] = Double.NEGATIVE_INFINITY;
    }

    public static boolean isEmpty(double[] box, int at) {
        return box[at] > box[at + 3];
    }

    public static void copy(double[] from, int fromAt, double[] to, int toAt) {
        System.arraycopy(from, fromAt, to, toAt, STRIDE);
    }

    /** Grows {@code box} to hold {@code other}. */
    public static void include(double[] box, int at, double[] other, int otherAt) {
        box[at] = Math.min(box[at], other[otherAt]);
        box[at + 1] = Math.min(box[at + 1], other[otherAt + 1]);
        box[at + 2] = Math.min(box[at + 2], other[otherAt + 2]);
        box[at + 3] = Math.max(box[at + 3], other[otherAt + 3]);
        box[at + 4] = Math.max(box[at + 4], other[otherAt + 4]);
        box[at + 5] = Math.max(box[at + 5], other[otherAt + 5]);
    }

    /** Grows {@code box} to hold {@code count} others in a row. */
    public static void includeAll(double[] box, int at, double[] others, int from, int count) {
        double maxZ = box[at + 5];
        double minX = box[at];
        double minY = box[at + 1];
        double minZ = box[at + 2];
        double maxX = box[at + 3];
        double maxY = box[at + 4];
        for (int other = from; other != from + count * STRIDE; other += STRIDE) {
            maxZ = Math.max(maxZ, others[other + 5]);
            minX = Math.min(minX, others[other]);
            minY = Math.min(minY, others[other + 1]);
            minZ = Math.min(minZ, others[other + 2]);
            maxX = Math.max(maxX, others[other + 3]);
            maxY = Math.max(maxY, others[other + 4]);
        }
        box[at] = minX;
        box[at + 1] = minY;
        box[at + 2] = minZ;
        box[at + 3] = maxX;
        box[at + 4] = maxY;
        box[at + 5] = maxZ;
    }

    /** Of boxes in a row, grows each to hold all that follow it, up to the one at {@code last}. */
    public static void includeFollowing(double[] boxes, int first, int last) {
        double maxZ = boxes[last + 5];
        double minX = boxes[last];
        double minY = boxes[last + 1];
        double minZ = boxes[last + 2];
        double maxX = boxes[last + 3];
        double maxY = boxes[last + 4];
        for (int at = last - STRIDE; at != first - STRIDE; at -= STRIDE) {
            boxes[at + 5] = maxZ = Math.max(maxZ, boxes[at + 5]);
            boxes[at] = minX = Math.min(minX, boxes[at]);
            boxes[at + 1] = minY = Math.min(minY, boxes[at + 1]);
            boxes[at + 2] = minZ = Math.min(minZ, boxes[at + 2]);
            boxes[at + 3] = maxX = Math.max(maxX, boxes[at + 3]);
            boxes[at + 4] = maxY = Math.max(maxY, boxes[at + 4]);
        }
    }

    public static void includePoint(double[] box, int at, double x, double y, double z) {
        box[at] = Math.min(box[at], x);
        box[at + 1] = Math.min(box[at + 1], y);
        box[at + 2] = Math.min(box[at + 2], z);
        box[at + 3] = Math.max(box[at + 3], x);
        box[at + 4] = Math.max(box[at + 4], y);
        box[at + 5] = Math.max(box[at + 5], z);
    }

    /** Whether {@code other} lies within {@code box}. An empty box lies within any. */
    public static boolean contains(double[] box, int at, double[] other, int otherAt) {
        return box[at] <= other[otherAt]
                && box[at + 1] <= other[otherAt + 1]
                && box[at + 2] <= other[otherAt + 2]
                && box[at + 3] >= other[otherAt + 3]
                && box[at + 4] >= other[otherAt + 4]
                && box[at + 5] >= other[otherAt + 5];
    }

    public static boolean same(double[] box, int at, double[] other, int otherAt) {
        return box[at] == other[otherAt]
                && box[at + 1] == other[otherAt + 1]
                && box[at + 2] == other[otherAt + 2]
                && box[at + 3] == other[otherAt + 3]
                && box[at + 4] == other[otherAt + 4]
                && box[at + 5] == other[otherAt + 5];
    }

    /**
     * Whether a member that changed from {@code before} to {@code now} drew back from a side of {@code outer} that it
     * touched. If not, including the new box keeps {@code outer} tight, with no look at the other members.
     */
    public static boolean retreats(double[] before, double[] now, int nowAt, double[] outer, int outerAt) {
        boolean retreats = false;
        for (int axis = 0; axis < 3; axis++) {
            double low = before[axis];
            double high = before[axis + 3];
            retreats |= low <= outer[outerAt + axis] && now[nowAt + axis] > low;
            retreats |= high >= outer[outerAt + axis + 3] && now[nowAt + axis + 3] < high;
        }
        return retreats;
    }

    /** The sum of the three sides: a measure of size that stays useful for flat boxes, as volume does not. */
    public static double girth(double[] box, int at) {
        return box[at + 3] - box[at] + (box[at + 4] - box[at + 1]) + (box[at + 5] - box[at + 2]);
    }

    /** Writes a box as its centre and half sizes, the form that {@link #transform} reads. */
    public static void storeCentered(Aabb box, double[] to, int at) {
        Vec3 center = box.center();
        Vec3 half = box.halfSize();
        to[at] = center.x();
        to[at + 1] = center.y();
        to[at + 2] = center.z();
        to[at + 3] = half.x();
        to[at + 4] = half.y();
        to[at + 5] = half.z();
    }

    /**
     * The box around a centred box under a packed matrix. A corner is c ± h, so along a world axis the farthest corner
     * lies |row|·h from the moved centre.
     */
    public static void transform(double[] centered, int from, double[] m, int at, double[] to, int toAt) {
        double cx = centered[from];
        double cy = centered[from + 1];
        double cz = centered[from + 2];
        double hx = centered[from + 3];
        double hy = centered[from + 4];
        double hz = centered[from + 5];
        for (int axis = 0; axis < 3; axis++) {
            double a = m[at + axis];
            double b = m[at + 3 + axis];
            double c = m[at + 6 + axis];
            double center = a * cx + b * cy + c * cz + m[at + 9 + axis];
            double half = Math.abs(a) * hx + Math.abs(b) * hy + Math.abs(c) * hz;
            to[toAt + axis] = center - half;
            to[toAt + 3 + axis] = center + half;
        }
    }

    public static @Nullable Aabb toAabb(double[] box, int at) {
        if (isEmpty(box, at)) {
            return null;
        }
        return new Aabb(new Vec3(box[at], box[at + 1], box[at + 2]), new Vec3(box[at + 3], box[at + 4], box[at + 5]));
    }

    /** The square of the least distance between two boxes; infinite if one is empty. */
    public static double squaredGap(double[] a, int aAt, double[] b, int bAt) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            double gap = Math.max(0, Math.max(a[aAt + axis] - b[bAt + axis + 3], b[bAt + axis] - a[aAt + axis + 3]));
            sum += gap * gap;
        }
        return sum;
    }

    /** The square of the greatest distance from a point of one box to a point of the other. */
    public static double squaredSpan(double[] a, double[] b) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            double span = Math.max(a[axis + 3] - b[axis], b[axis + 3] - a[axis]);
            sum += span * span;
        }
        return sum;
    }

    /** How far rounding may have moved what lies in a box that is not empty. Things no further apart than this touch. */
    public static double slack(double[] box) {
        double largest = 0;
        for (double side : box) {
            largest = Math.max(largest, Math.abs(side));
        }
        return 16 * Math.ulp(largest);
    }

    public static double[] of(Vec3 min, Vec3 max) {
        return new double[] {min.x(), min.y(), min.z(), max.x(), max.y(), max.z()};
    }
}
