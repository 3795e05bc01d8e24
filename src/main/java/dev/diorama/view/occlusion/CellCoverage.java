package dev.diorama.view.occlusion;

import java.util.Arrays;

/**
 * Finds the cells that one sheet of triangles covers wholly, and how far away it is at most in each.
 *
 * <p>The triangles all face the same way, so the number of them over a point changes only across the sheet's rim. A cell
 * that a triangle touches and the rim does not is therefore covered, however many triangles share it.
 */
final class CellCoverage {
    /** In cells: far more than a GPU moves a vertex by rounding. */
    private static final double SLACK = 1.0 / 16;

    private static final float UNTOUCHED = Float.POSITIVE_INFINITY;

    private final int width;
    private final int height;
    private final float[] sheet;

    // The columns that the shape in hand, and the whole sheet, reach in each row.
    private final double[] from;
    private final double[] to;
    private final int[] sheetFrom;
    private final int[] sheetTo;

    private int firstRow;
    private int lastRow;
    private int sheetFirstRow;
    private int sheetLastRow = -1;

    CellCoverage(int width, int height) {
        this.width = width;
        this.height = height;
        sheet = new float[width * height];
        from = new double[height];
        to = new double[height];
        sheetFrom = new int[height];
        sheetTo = new int[height];
        sheetFirstRow = height;
        Arrays.fill(sheet, UNTOUCHED);
        Arrays.fill(sheetFrom, width);
        Arrays.fill(sheetTo, -1);
    }

    /** Adds a flat convex polygon, given as column, row and nearness for each corner. Returns how many cells it touches. */
    int addPolygon(double[] p, int count) {
        double low = p[1];
        double high = p[1];
        double least = p[2];
        for (int i = 1; i < count; i++) {
            low = Math.min(low, p[3 * i + 1]);
            high = Math.max(high, p[3 * i + 1]);
            least = Math.min(least, p[3 * i + 2]);
        }
        startRows(low - SLACK, high + SLACK);
        // Newell's normal, which a corner that is nearly doubled does not upset.
        double nx = 0;
        double ny = 0;
        double nz = 0;
        for (int i = 0; i < count; i++) {
            int a = 3 * i;
            int b = i + 1 == count ? 0 : a + 3;
            trace(p[a], p[a + 1], p[b], p[b + 1], SLACK);
            nx += (p[a + 1] - p[b + 1]) * (p[a + 2] + p[b + 2] - 2 * p[2]);
            ny += (p[a + 2] - p[b + 2]) * (p[a] + p[b] - 2 * p[0]);
            nz += (p[a] - p[b]) * (p[a + 1] + p[b + 1] - 2 * p[1]);
        }
        if (Math.abs(nz) < 1) {
            // Seen edge on, or smaller than a cell: its slopes cannot be trusted.
            return fill(0, 0, least, least);
        }
        double perColumn = -nx / nz;
        double perRow = -ny / nz;
        double atFirstCell = p[2] + perColumn * (0.5 - p[0]) + perRow * (0.5 - p[1]);
        return fill(perColumn, perRow, atFirstCell - (Math.abs(perColumn) + Math.abs(perRow)) * (0.5 + SLACK), least);
    }

    private int fill(double perColumn, double perRow, double atFirstCell, double least) {
        int touched = 0;
        for (int row = firstRow; row <= lastRow; row++) {
            int first = firstColumn(row, SLACK);
            int last = lastColumn(row, SLACK);
            double atRow = atFirstCell + perRow * row;
            for (int column = first; column <= last; column++) {
                int cell = row * width + column;
                sheet[cell] = Math.min(sheet[cell], (float) Math.max(least, atRow + perColumn * column));
            }
            touched += widenSheet(row, first, last);
        }
        return touched;
    }

    /** Adds a piece of the sheet's rim. */
    void addRim(double x0, double y0, double x1, double y1) {
        double slack = 2 * SLACK;
        startRows(Math.min(y0, y1) - slack, Math.max(y0, y1) + slack);
        trace(x0, y0, x1, y1, slack);
        for (int row = firstRow; row <= lastRow; row++) {
            int first = firstColumn(row, slack);
            int last = lastColumn(row, slack);
            for (int column = first; column <= last; column++) {
                sheet[row * width + column] = DepthPyramid.OPEN;
            }
            widenSheet(row, first, last);
        }
    }

    /** Writes what the sheet hides into the pyramid, and starts the next sheet. */
    void finish(DepthPyramid pyramid) {
        float[] cells = pyramid.cells();
        int left = width;
        int right = -1;
        for (int row = sheetFirstRow; row <= sheetLastRow; row++) {
            for (int cell = row * width + sheetFrom[row]; cell <= row * width + sheetTo[row]; cell++) {
                if (sheet[cell] > cells[cell] && sheet[cell] != UNTOUCHED) {
                    cells[cell] = sheet[cell];
                }
                sheet[cell] = UNTOUCHED;
            }
            left = Math.min(left, sheetFrom[row]);
            right = Math.max(right, sheetTo[row]);
            sheetFrom[row] = width;
            sheetTo[row] = -1;
        }
        if (left <= right) {
            pyramid.refresh(left, sheetFirstRow, right, sheetLastRow);
        }
        sheetFirstRow = height;
        sheetLastRow = -1;
    }

    private void startRows(double low, double high) {
        firstRow = Math.max(0, (int) Math.floor(low));
        lastRow = Math.min(height - 1, (int) Math.floor(high));
        for (int row = firstRow; row <= lastRow; row++) {
            from[row] = Double.POSITIVE_INFINITY;
            to[row] = Double.NEGATIVE_INFINITY;
        }
    }

    /** Widens each row's columns to hold the part of an edge that passes within {@code slack} of the row. */
    private void trace(double x0, double y0, double x1, double y1, double slack) {
        double low = Math.min(y0, y1);
        double high = Math.max(y0, y1);
        boolean level = high == low;
        double slope = level ? 0 : (x1 - x0) / (y1 - y0);
        int last = Math.min(lastRow, (int) Math.floor(high + slack));
        for (int row = Math.max(firstRow, (int) Math.floor(low - slack)); row <= last; row++) {
            double a = level ? x0 : x0 + slope * (Math.max(low, row - slack) - y0);
            double b = level ? x1 : x0 + slope * (Math.min(high, row + 1 + slack) - y0);
            from[row] = Math.min(from[row], Math.min(a, b));
            to[row] = Math.max(to[row], Math.max(a, b));
        }
    }

    private int firstColumn(int row, double slack) {
        return Math.max(0, (int) Math.floor(from[row] - slack));
    }

    private int lastColumn(int row, double slack) {
        return Math.min(width - 1, (int) Math.floor(to[row] + slack));
    }

    private int widenSheet(int row, int first, int last) {
        if (first > last) {
            return 0;
        }
        sheetFrom[row] = Math.min(sheetFrom[row], first);
        sheetTo[row] = Math.max(sheetTo[row], last);
        sheetFirstRow = Math.min(sheetFirstRow, row);
        sheetLastRow = Math.max(sheetLastRow, row);
        return last - first + 1;
    }
}
