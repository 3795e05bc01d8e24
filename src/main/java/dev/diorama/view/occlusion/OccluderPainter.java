package dev.diorama.view.occlusion;

import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Matrices;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/** Draws meshes into a depth pyramid, one sheet of joined triangles that face the same way at a time. */
final class OccluderPainter {
    private static final byte FRONT = 1;
    private static final byte BACK = -1;

    /** Beyond this many cells from the grid, doubles and a GPU's floats could disagree about where an edge runs. */
    private static final double FARTHEST_PLACE = 1e7;

    private final DepthPyramid pyramid;
    private final CellCoverage coverage;
    private final IntArrayList pending = new IntArrayList();
    private final BitSet reached = new BitSet();
    private final double[] matrix = new double[Matrices.STRIDE];
    private final double[] polygon = new double[4 * 3];
    private final boolean[] isRim = new boolean[4];
    private double[] points = new double[0];
    private byte[] sides = new byte[0];

    OccluderPainter(DepthPyramid pyramid, int width, int height) {
        this.pyramid = pyramid;
        coverage = new CellCoverage(width, height);
    }

    /** Returns how many cells were touched. */
    int paint(Screen screen, OccluderMesh mesh, double[] toWorld, boolean doubleSided) {
        screen.through(toWorld, matrix);
        if (!place(screen, mesh.positions())) {
            return 0;
        }
        int triangles = mesh.corners().length / 3;
        sides = ByteArrays.grow(sides, triangles, 0);
        for (int triangle = 0; triangle < triangles; triangle++) {
            sides[triangle] = side(screen, mesh.corners(), 3 * triangle);
        }
        // A mirror turns the winding around, and the renderer allows for that.
        byte drawn = Affine.determinant(toWorld) < 0 ? BACK : FRONT;
        reached.clear();
        int touched = 0;
        for (int triangle = 0; triangle < triangles; triangle++) {
            if ((doubleSided || sides[triangle] == drawn) && !reached.get(triangle)) {
                touched += paintSheet(screen, mesh, triangle);
            }
        }
        return touched;
    }

    /** Takes the vertices to the screen's space. False if they lie too far out to be trusted. */
    private boolean place(Screen screen, double[] positions) {
        points = DoubleArrays.grow(points, positions.length, 0);
        for (int at = 0; at < positions.length; at += 3) {
            for (int row = 0; row < 3; row++) {
                points[at + row] = matrix[row] * positions[at]
                        + matrix[3 + row] * positions[at + 1]
                        + matrix[6 + row] * positions[at + 2]
                        + matrix[9 + row];
            }
            double reach = FARTHEST_PLACE * screen.spread(Math.max(screen.near, Math.abs(points[at + 2])));
            if (!(Math.abs(points[at]) + Math.abs(points[at + 1]) < reach)) {
                return false;
            }
        }
        return true;
    }

    /** The sign of the triangle's area in the picture, which this form gives for one that passes the eye too. */
    private byte side(Screen screen, int[] corners, int first) {
        int a = 3 * corners[first];
        int b = 3 * corners[first + 1];
        int c = 3 * corners[first + 2];
        double w = screen.spread(points[a + 2]);
        double ux = points[b] - points[a];
        double uy = points[b + 1] - points[a + 1];
        double uw = screen.spread(points[b + 2]) - w;
        double vx = points[c] - points[a];
        double vy = points[c + 1] - points[a + 1];
        double vw = screen.spread(points[c + 2]) - w;
        double area = points[a] * (uy * vw - uw * vy) + points[a + 1] * (uw * vx - ux * vw) + w * (ux * vy - uy * vx);
        return area > 0 ? FRONT : BACK;
    }

    private int paintSheet(Screen screen, OccluderMesh mesh, int seed) {
        int touched = 0;
        reached.set(seed);
        pending.add(seed);
        while (!pending.isEmpty()) {
            int triangle = pending.popInt();
            touched += paintTriangle(screen, mesh, triangle);
            for (int corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
                int neighbour = mesh.across()[corner];
                if (continues(mesh, corner) && !reached.get(neighbour)) {
                    reached.set(neighbour);
                    pending.add(neighbour);
                }
            }
        }
        coverage.finish(pyramid);
        return touched;
    }

    private boolean continues(OccluderMesh mesh, int corner) {
        int neighbour = mesh.across()[corner];
        return neighbour != OccluderMesh.NONE && sides[neighbour] == sides[corner / 3];
    }

    private int paintTriangle(Screen screen, OccluderMesh mesh, int triangle) {
        int count = 0;
        for (int corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            int a = 3 * mesh.corners()[corner];
            int b = 3 * mesh.corners()[OccluderMesh.next(corner)];
            boolean startsBeyond = points[a + 2] >= screen.near;
            if (startsBeyond) {
                addCorner(screen, count++, a, b, 0, !continues(mesh, corner));
            }
            if (startsBeyond != (points[b + 2] >= screen.near)) {
                // Where the near plane cuts the sheet, it has a rim too.
                double share = (screen.near - points[a + 2]) / (points[b + 2] - points[a + 2]);
                addCorner(screen, count++, a, b, share, startsBeyond || !continues(mesh, corner));
            }
        }
        for (int i = 0; i < count; i++) {
            if (isRim[i]) {
                int next = 3 * ((i + 1) % count);
                coverage.addRim(polygon[3 * i], polygon[3 * i + 1], polygon[next], polygon[next + 1]);
            }
        }
        return count == 0 ? 0 : coverage.addPolygon(polygon, count);
    }

    private void addCorner(Screen screen, int corner, int a, int b, double share, boolean startsRim) {
        double depth = share == 0 ? points[a + 2] : screen.near;
        polygon[3 * corner] = (points[a] + share * (points[b] - points[a])) / screen.spread(depth);
        polygon[3 * corner + 1] = (points[a + 1] + share * (points[b + 1] - points[a + 1])) / screen.spread(depth);
        polygon[3 * corner + 2] = screen.nearness(depth);
        isRim[corner] = startsRim;
    }
}
