package dev.diorama.geometry.polygon;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Cuts the faces of model files into triangles. */
public final class Polygons {
    private Polygons() {}

    /**
     * The n − 2 triangles of an outline of n vertices, as places in {@code ring}.
     *
     * @param positions three numbers a vertex
     */
    public static int[] triangulate(double[] positions, IntList ring) {
        if (ring.size() == 3) {
            return new int[] {0, 1, 2};
        }
        return Memory.scratch(() -> fill(positions, ring));
    }

    private static int[] fill(double[] positions, IntList ring) {
        Memory.reserve((long) EarClipper.BYTES_PER_CORNER * 2 * ring.size(), "Filling the polygon");
        double[] corners = new double[3 * ring.size()];
        for (int i = 0; i < ring.size(); i++) {
            System.arraycopy(positions, 3 * ring.getInt(i), corners, 3 * i, 3);
        }
        if (ring.size() == 4) {
            return foldsAtFirstDiagonal(corners) ? new int[] {1, 2, 3, 1, 3, 0} : new int[] {0, 1, 2, 0, 2, 3};
        }
        try {
            return EarClipper.triangulate(
                    corners, IntStream.range(0, ring.size()).toArray());
        } catch (Refusal refusal) {
            // Its pointer is into a mesh's JSON.
            throw refusal.withoutPointer();
        }
    }

    /** In a concave quad, the halves on one diagonal face opposite ways. */
    private static boolean foldsAtFirstDiagonal(double[] quad) {
        Vector3d origin = Normals.load(quad, 0, new Vector3d());
        Vector3d diagonal = Normals.load(quad, 2, new Vector3d()).sub(origin);
        Vector3d first = Normals.load(quad, 1, new Vector3d()).sub(origin).cross(diagonal);
        return first.dot(diagonal.cross(Normals.load(quad, 3, new Vector3d()).sub(origin))) < 0;
    }
}
