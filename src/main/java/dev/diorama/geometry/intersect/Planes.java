package dev.diorama.geometry.intersect;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.math.Vec3;
import java.util.Arrays;

/**
 * Up to 31 half-spaces n·x ≥ c that bound a convex region. A mask has a bit for each plane that a box may still cross;
 * a box wholly inside a plane clears that bit for everything within the box.
 */
public final class Planes {
    /** What {@link #classify} gives for a box that lies wholly outside a plane. */
    public static final int OUTSIDE = -1;

    private static final int MOST = 31;
    private static final int STRIDE = 4;

    private final double[] planes = new double[MOST * STRIDE];
    private int count;
    private int tests;

    /** Removes all planes, and starts the count of tests again. */
    public void clear() {
        count = 0;
        tests = 0;
    }

    /** Keeps the side where n·x ≥ c. The normal need not be a unit vector. */
    public void add(double nx, double ny, double nz, double c) {
        int at = count++ * STRIDE;
        planes[at] = nx;
        planes[at + 1] = ny;
        planes[at + 2] = nz;
        planes[at + 3] = c;
    }

    public void add(Plane plane) {
        add(plane.normal().x(), plane.normal().y(), plane.normal().z(), plane.offset());
    }

    public int allMask() {
        return (1 << count) - 1;
    }

    /** How many times a box has been tested against a plane. */
    public int tests() {
        return tests;
    }

    /** Tests a packed box that is not empty against the planes in {@code mask}: those it crosses, or OUTSIDE. */
    public int classify(double[] box, int at, int mask) {
        // Twice the centre and twice the half sizes, which saves halving them.
        double cx = box[at + 3] + box[at];
        double cy = box[at + 4] + box[at + 1];
        double cz = box[at + 5] + box[at + 2];
        double hx = box[at + 3] - box[at];
        double hy = box[at + 4] - box[at + 1];
        double hz = box[at + 5] - box[at + 2];
        int crossed = mask;
        for (int left = mask; left != 0; left &= left - 1) {
            int plane = Integer.numberOfTrailingZeros(left) * STRIDE;
            double nx = planes[plane];
            double ny = planes[plane + 1];
            double nz = planes[plane + 2];
            double distance = nx * cx + ny * cy + nz * cz - 2 * planes[plane + 3];
            double reach = Math.abs(nx) * hx + Math.abs(ny) * hy + Math.abs(nz) * hz;
            tests++;
            if (distance < -reach) {
                return OUTSIDE;
            }
            if (distance >= reach) {
                crossed ^= Integer.lowestOneBit(left);
            }
        }
        return crossed;
    }

    /**
     * Of up to 31 packed boxes in a row, none empty, a bit for each that is outside no plane in {@code mask}. There is no
     * branch on the outcome, which at the edge of a view is a coin toss.
     */
    public int sift(double[] boxes, int at, int boxCount, int mask) {
        int outside = 0;
        for (int left = mask; left != 0; left &= left - 1) {
            int plane = Integer.numberOfTrailingZeros(left) * STRIDE;
            double nx = planes[plane];
            double ny = planes[plane + 1];
            double nz = planes[plane + 2];
            double c = planes[plane + 3];
            // The corner that lies farthest inside.
            int x = nx < 0 ? 0 : 3;
            int y = ny < 0 ? 1 : 4;
            int z = nz < 0 ? 2 : 5;
            for (int bit = 1, box = at; bit != 1 << boxCount; bit <<= 1, box += Boxes.STRIDE) {
                outside |= bit & signOf(nx * boxes[box + x] + ny * boxes[box + y] + nz * boxes[box + z] - c);
            }
            tests += boxCount;
        }
        return ~outside & ((1 << boxCount) - 1);
    }

    /**
     * {@link #classify} for the boxes in {@code count} rows, into the start of {@code crossed}. With no branch on the outcome,
     * the processor fetches all the boxes at once.
     */
    public void classifyAll(double[] boxes, int[] rows, int from, int count, int mask, int[] crossed) {
        Arrays.fill(crossed, 0);
        for (int left = mask; left != 0; left &= left - 1) {
            int plane = Integer.numberOfTrailingZeros(left) * STRIDE;
            double nx = planes[plane];
            double ny = planes[plane + 1];
            double nz = planes[plane + 2];
            double c = planes[plane + 3];
            int x = nx < 0 ? 0 : 3;
            int y = ny < 0 ? 1 : 4;
            int z = nz < 0 ? 2 : 5;
            for (int i = 0, more = 1 << count; more != 1; i++, more >>= 1) {
                int box = rows[from + i] * Boxes.STRIDE;
                int outside = signOf(nx * boxes[box + x] + ny * boxes[box + y] + nz * boxes[box + z] - c);
                int crosses = signOf(nx * boxes[box + 3 - x] + ny * boxes[box + 5 - y] + nz * boxes[box + 7 - z] - c);
                crossed[i] |= outside | (crosses & Integer.lowestOneBit(left));
            }
            tests += count;
        }
    }

    /** All bits if the number is less than zero, and else none. */
    private static int signOf(double number) {
        // Adding 0 turns −0 into 0.
        return (int) (Double.doubleToRawLongBits(number + 0.0) >> (Long.SIZE - 1));
    }

    /** Whether a volume lies wholly outside one of the planes in {@code mask}. */
    public boolean excludes(Volume volume, int mask) {
        Vec3 center = volume.center();
        for (int left = mask; left != 0; left &= left - 1) {
            int plane = Integer.numberOfTrailingZeros(left) * STRIDE;
            double nx = planes[plane];
            double ny = planes[plane + 1];
            double nz = planes[plane + 2];
            tests++;
            if (nx * center.x() + ny * center.y() + nz * center.z() - planes[plane + 3]
                    < -volume.reachAlong(nx, ny, nz)) {
                return true;
            }
        }
        return false;
    }

    /** Drops the planes that something outside could cross by travelling in a direction. */
    public void openAgainst(Vec3 travel) {
        keepThoseFacing(-travel.x(), -travel.y(), -travel.z(), 0);
    }

    /** Drops the planes that a point is outside of, so that all between it and the region is inside. */
    public void openTowards(Vec3 point) {
        keepThoseFacing(point.x(), point.y(), point.z(), 1);
    }

    private void keepThoseFacing(double x, double y, double z, double w) {
        int kept = 0;
        for (int at = 0; at < count * STRIDE; at += STRIDE) {
            if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z >= planes[at + 3] * w) {
                System.arraycopy(planes, at, planes, kept++ * STRIDE, STRIDE);
            }
        }
        count = kept;
    }
}
