package dev.diorama.model.tiles.cloud;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;

/** Thins points out to one in each cell of a grid: that nearest to the cell's centre. The grid coarsens if they are too many. */
final class GridSample implements PointSource.Sink {
    static final int BYTES_A_POINT = Points.BYTES_EACH + 20;

    private static final int BITS_AN_AXIS = 10;
    private static final double COARSENING = 1.25;

    private final double[] box;
    private final int most;
    private final Int2IntOpenHashMap byCell = new Int2IntOpenHashMap();
    private final float[] offCenter;
    private Points kept;
    private double cell;

    /** {@code cells} is how many lie along the box's longest side. */
    GridSample(double[] box, int cells, int most) {
        this.box = box;
        this.most = most;
        this.cell = Math.max(Points.longestSide(box) / cells, Double.MIN_NORMAL);
        this.kept = new Points(most + 1);
        this.offCenter = new float[most + 1];
        byCell.defaultReturnValue(-1);
    }

    Points points() {
        return kept;
    }

    double cell() {
        return cell;
    }

    @Override
    public void add(double x, double y, double z, long attributes) {
        offer(x, y, z, attributes);
        while (kept.count > most) {
            Points before = kept;
            kept = new Points(most + 1);
            byCell.clear();
            cell *= COARSENING;
            before.sendTo(this::offer);
        }
    }

    private void offer(double x, double y, double z, long attributes) {
        double u = (x - box[0]) / cell;
        double v = (y - box[1]) / cell;
        double w = (z - box[2]) / cell;
        float off = (float) (fromMiddle(u) + fromMiddle(v) + fromMiddle(w));
        int point = byCell.putIfAbsent(((int) u << BITS_AN_AXIS | (int) v) << BITS_AN_AXIS | (int) w, kept.count);
        if (point < 0) {
            point = kept.count++;
        } else if (off >= offCenter[point]) {
            return;
        }
        offCenter[point] = off;
        kept.set(point, x, y, z, attributes);
    }

    private static double fromMiddle(double inCells) {
        double offset = inCells - (int) inCells - 0.5;
        return offset * offset;
    }
}
