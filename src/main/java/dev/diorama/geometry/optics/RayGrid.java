package dev.diorama.geometry.optics;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Rays from the origin in rows of one elevation and columns of one azimuth, with +X forward and +Z up. It tells which
 * of them can meet a box without trying any.
 */
public final class RayGrid {
    /** Covers the rounding of a sine or a {@link #turn}. */
    private static final double SLACK = 1e-9;

    private static final double WHOLE_TURN = 4;

    /** Takes a ray's row and column. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int row, int column);
    }

    private final Angles rows;
    private final Angles columns;

    public RayGrid(double[] elevationsDeg, double[] azimuthsDeg) {
        this(Angles.of(elevationsDeg, (cosine, sine) -> sine), Angles.of(azimuthsDeg, RayGrid::turn));
    }

    private RayGrid(Angles rows, Angles columns) {
        this.rows = rows;
        this.columns = columns;
    }

    /** One that visits only some rows. They keep their numbers. */
    public RayGrid withRows(IntPredicate kept) {
        return new RayGrid(
                new Angles(
                        rows.cosines,
                        rows.sines,
                        rows.keys,
                        IntStream.of(rows.order).filter(kept).toArray()),
                columns);
    }

    /** Writes a ray's unit direction. */
    public void direction(int row, int column, double[] dest) {
        dest[0] = rows.cosines[row] * columns.cosines[column];
        dest[1] = rows.cosines[row] * columns.sines[column];
        dest[2] = rows.sines[row];
    }

    /** Visits each ray that may meet a packed box, once. */
    public void forEachInto(double[] box, Visitor visitor) {
        double nearX = Math.max(0, Math.max(box[0], -box[3]));
        double nearY = Math.max(0, Math.max(box[1], -box[4]));
        double farX = Math.max(-box[0], box[3]);
        double farY = Math.max(-box[1], box[4]);
        double near = nearX * nearX + nearY * nearY;
        double far = farX * farX + farY * farY;
        int fromRow = rows.countBelow(box[2] == 0 ? -SLACK : sine(box[2], box[2] < 0 ? near : far) - SLACK);
        int toRow = rows.countBelow(box[5] == 0 ? SLACK : sine(box[5], box[5] > 0 ? near : far) + SLACK);
        if (box[2] <= 0 && box[5] >= 0 && near == 0) {
            fromRow = 0;
            toRow = rows.order.length;
        }
        if (fromRow >= toRow) {
            return;
        }
        int count = columns.order.length;
        int from = near == 0 ? 0 : columnsBelow(edge(box, false) - SLACK);
        int to = near == 0 ? count : columnsBelow(lastEdge(box) + SLACK);
        int first = Math.floorMod(from, count);
        for (int i = fromRow; i < toRow; i++) {
            for (int j = first; j < first + to - from; j++) {
                visitor.visit(rows.order[i], columns.order[j < count ? j : j - count]);
            }
        }
    }

    private static double sine(double height, double squaredAside) {
        return Math.signum(height) / Math.sqrt(1 + squaredAside / height / height);
    }

    /** Counts on past a whole turn, and back before none. */
    private int columnsBelow(double turn) {
        int turns = (int) Math.floor(turn / WHOLE_TURN);
        return turns * columns.order.length + columns.countBelow(turn - turns * WHOLE_TURN);
    }

    /** The anticlockwise edge of a box, which is past a whole turn if the box lies across +X. */
    private static double lastEdge(double[] box) {
        return edge(box, true) + (box[0] > 0 && box[1] < 0 && box[4] >= 0 ? WHOLE_TURN : 0);
    }

    /** The turn to the corner at one side of the outline of a box that is not around the Z axis. */
    private static double edge(double[] box, boolean anticlockwise) {
        // A box that lies across an axis shows the two corners of its near side.
        boolean highX = (box[1] <= 0 && box[4] >= 0) ? box[3] < 0 : anticlockwise == (box[4] < 0);
        boolean highY = (box[0] <= 0 && box[3] >= 0) ? box[4] < 0 : anticlockwise == (box[0] > 0);
        return turn(box[highX ? 3 : 0], box[highY ? 4 : 1]);
    }

    /** Grows with the angle from 0 to 4, as a cheaper arctangent. */
    private static double turn(double x, double y) {
        double share = x / (Math.abs(x) + Math.abs(y));
        return y >= 0 ? 1 - share : 3 + share;
    }

    /** Angles in any order, with a sorted index. */
    private static final class Angles {
        final double[] cosines;
        final double[] sines;
        final int[] order;
        final double[] keys;

        Angles(double[] cosines, double[] sines, double[] keys, int[] order) {
            this.cosines = cosines;
            this.sines = sines;
            this.keys = keys;
            this.order = order;
        }

        static Angles of(double[] degrees, DoubleBinaryOperator key) {
            double[] radians = DoubleStream.of(degrees).map(Math::toRadians).toArray();
            double[] cosines = DoubleStream.of(radians).map(Math::cos).toArray();
            double[] sines = DoubleStream.of(radians).map(Math::sin).toArray();
            double[] keys = new double[degrees.length];
            Arrays.setAll(keys, i -> key.applyAsDouble(cosines[i], sines[i]));
            int[] order = IntStream.range(0, keys.length).toArray();
            DoubleArrays.radixSortIndirect(order, keys, true);
            return new Angles(cosines, sines, keys, order);
        }

        int countBelow(double key) {
            int low = 0;
            for (int high = order.length; low < high; ) {
                int middle = (low + high) >>> 1;
                if (keys[order[middle]] < key) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }
}
