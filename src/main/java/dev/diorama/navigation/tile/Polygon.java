package dev.diorama.navigation.tile;

/** A triangle that is cut down by planes across the axes. It is used again and again, and allocates nothing. */
final class Polygon {
    static final int X = 0;
    static final int Y = 1;
    static final int Z = 2;

    /** Six cuts add one corner each, or a few more where rounding has dented a flat polygon. */
    private static final int MOST_CORNERS = 48;

    private double[] corners = new double[3 * MOST_CORNERS];
    private double[] spare = new double[3 * MOST_CORNERS];
    private int size;

    Polygon set(double[] triangles, int at) {
        System.arraycopy(triangles, at, corners, 0, 9);
        size = 3;
        return this;
    }

    int size() {
        return size;
    }

    double get(int corner, int axis) {
        return corners[3 * corner + axis];
    }

    Polygon keep(int axis, double from, double to) {
        cut(axis, from, 1);
        cut(axis, to, -1);
        return this;
    }

    private void cut(int axis, double plane, int keptSide) {
        int kept = 0;
        for (int at = 0, before = 3 * size - 3; at < 3 * size; before = at, at += 3) {
            double from = (corners[before + axis] - plane) * keptSide;
            double to = (corners[at + axis] - plane) * keptSide;
            if ((from < 0 && to > 0) || (from > 0 && to < 0)) {
                double share = from / (from - to);
                for (int i = 0; i < 3; i++) {
                    spare[kept + i] = corners[before + i] + share * (corners[at + i] - corners[before + i]);
                }
                spare[kept + axis] = plane;
                kept += 3;
            }
            if (to >= 0) {
                spare[kept++] = corners[at];
                spare[kept++] = corners[at + 1];
                spare[kept++] = corners[at + 2];
            }
        }
        double[] former = corners;
        corners = spare;
        spare = former;
        size = kept / 3;
    }
}
