package dev.diorama.render.hidden;

/**
 * One primitive on the screen: a convex polygon in pixels, with how far GL's may be from it. It is filled anew for each
 * primitive, by one thread.
 */
final class Patch {
    /** Mesa's four samples of a pixel lie in four evenly spaced rows, this far from its left side. */
    private static final double[] SAMPLE_X = {0.375, 0.875, 0.125, 0.625};

    static final int ROWS_OF_A_PIXEL = 4;

    /** fragment.glsl keeps a line's pixel if its centre is within this of the round end. */
    private static final double END_SLACK = 0.25;

    /** As a line's corners move, so does the outline of its ends, by up to so many times as far. */
    private static final double END_LEVERAGE = 4;

    final double[] xs = new double[4];
    final double[] ys = new double[4];
    int corners;

    /** The inverses of the depths of the primitive's vertices. */
    final double[] inverses = new double[3];

    /** Whether it is the box around its corners. */
    boolean isSquare;

    /** In pixels, along each axis. */
    double error;

    // The inverse of its depth is a plane over the screen, to within the last of these.
    double atOrigin;
    double perX;
    double perY;
    double depthError;

    // Of a line: its start, its unit direction, its length and its radius.
    boolean isLine;
    double startX;
    double startY;
    double alongX;
    double alongY;
    double length;
    double radius;

    /** Samples that have been visited. */
    long work;

    private final float[][] depths;
    private final int width;

    // Each edge as x = slope · y + offset. Of those on the left, and then those on the right, there are up to three.
    private final double[] slopes = new double[8];
    private final double[] offsets = new double[8];
    private int leftEnd;
    private int rightEnd;
    private double leastX;
    private double mostX;
    private double leastY;
    private double mostY;

    /** {@code depths} has, for each row of samples, the inverse of a depth that something is sure to be nearer than. */
    Patch(float[][] depths) {
        this.depths = depths;
        width = depths[0].length;
    }

    /**
     * Returns whether it may show at any sample, as far as the depths are known. If it {@code occludes}, it is entered at
     * those that it is sure to cover. Of two threads that race there, either leaves a true bound.
     */
    boolean mayShow(boolean occludes) {
        findBox();
        if (!visit(error, false)) {
            return false;
        }
        if (occludes) {
            visit(-error, true);
        }
        return true;
    }

    private void findBox() {
        leastX = mostX = xs[0];
        leastY = mostY = ys[0];
        for (int i = 1; i < corners; i++) {
            leastX = Math.min(leastX, xs[i]);
            mostX = Math.max(mostX, xs[i]);
            leastY = Math.min(leastY, ys[i]);
            mostY = Math.max(mostY, ys[i]);
        }
    }

    /** Goes through its samples, once it has grown on every side. */
    private boolean visit(double growth, boolean covers) {
        int firstRow = Math.max(ceil(ROWS_OF_A_PIXEL * (leastY - growth) - 0.5), 0);
        int lastRow = Math.min(-ceil(0.5 - ROWS_OF_A_PIXEL * (mostY + growth)), depths.length - 1);
        leftEnd = 0;
        rightEnd = 4;
        if (firstRow <= lastRow && !isSquare) {
            findEdges(growth);
        }
        for (int row = firstRow; row <= lastRow; row++) {
            double y = (row + 0.5) / ROWS_OF_A_PIXEL;
            double left = leastX - growth;
            double right = mostX + growth;
            for (int i = 0; i < leftEnd; i++) {
                left = Math.max(left, slopes[i] * y + offsets[i]);
            }
            for (int i = 4; i < rightEnd; i++) {
                right = Math.min(right, slopes[i] * y + offsets[i]);
            }
            double sampleX = SAMPLE_X[row & (ROWS_OF_A_PIXEL - 1)];
            int from = Math.max(ceil(left - sampleX), 0);
            int to = Math.min(-ceil(sampleX - right), width - 1);
            work += Math.max(to + 1L - from, 0) + 1;
            double atFirstPixel = atOrigin + perX * sampleX + perY * y;
            if (covers) {
                cover(row, from, to, atFirstPixel - depthError);
            } else if (isInFront(row, from, to, atFirstPixel + depthError)) {
                return true;
            }
        }
        return false;
    }

    private void findEdges(double growth) {
        double turn = (xs[1] - xs[0]) * (ys[2] - ys[0]) < (xs[2] - xs[0]) * (ys[1] - ys[0]) ? -1 : 1;
        for (int i = 0, before = corners - 1; i < corners; before = i++) {
            // Inside, a · (x − xs[i]) + b · (y − ys[i]) is not negative.
            double a = turn * (ys[before] - ys[i]);
            double b = turn * (xs[i] - xs[before]);
            // A level edge is the top or the bottom of the box.
            if (a != 0) {
                int at = a > 0 ? leftEnd++ : rightEnd++;
                double inverse = -1 / a;
                slopes[at] = b * inverse;
                offsets[at] = xs[i] + (growth * (Math.abs(a) + Math.abs(b)) - b * ys[i]) * inverse;
            }
        }
    }

    private void cover(int row, int from, int to, double atFirstPixel) {
        float[] known = depths[row];
        for (int x = from; x <= to; x++) {
            float farthest = (float) (atFirstPixel + perX * x);
            if (known[x] < farthest && (!isLine || mayBeKept(x, row, -error))) {
                known[x] = farthest;
            }
        }
    }

    /** Whether a sample's pixel is within a line's round ends, once its corners have moved outwards. */
    private boolean mayBeKept(int column, int row, double growth) {
        double x = column + 0.5;
        double y = Math.floorDiv(row, ROWS_OF_A_PIXEL) + 0.5;
        double along = (x - startX) * alongX + (y - startY) * alongY;
        double across = (x - startX) * alongY - (y - startY) * alongX;
        double beyond = Math.max(-along, along - length);
        double doubt = END_LEVERAGE * growth;
        double reach = radius + END_SLACK + doubt;
        return beyond <= doubt || (beyond > 0 ? beyond * beyond : 0) + across * across <= reach * reach;
    }

    private boolean isInFront(int row, int from, int to, double atFirstPixel) {
        float[] known = depths[row];
        for (int x = from; x <= to; x++) {
            if (known[x] <= atFirstPixel + perX * x && (!isLine || mayBeKept(x, row, error))) {
                return true;
            }
        }
        return false;
    }

    private static int ceil(double value) {
        // Halved, so that it can be negated.
        return Math.max((int) Math.ceil(value), Integer.MIN_VALUE / 2);
    }
}
