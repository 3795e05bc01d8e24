package dev.diorama.geometry.intersect;

import dev.diorama.geometry.math.Ray;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.geometry.mesh.Primitive;

/**
 * Tells whether a point lies inside a mesh. From inside a closed surface, every ray leaves by more faces than it enters
 * by. Six are asked, so that a bowl or a sheet has no inside. One serves one thread.
 */
public final class Interior implements MeshCaster.Sink {
    /** Askew, so that they run along no edge of a mesh that is built on a grid. */
    private static final double[] DIRECTIONS = {1, 0.137, 0.291, 0.173, 1, -0.313, -0.227, 0.359, 1};

    private final Ray ray = new Ray();
    private final MeshCaster caster = new MeshCaster(ray, this);
    private final double[] aim = new double[6];
    private int winding;

    /** The point is the first three numbers of its array. */
    public boolean holds(MeshBvh mesh, double[] matrix, double[] point) {
        if (mesh.primitive != Primitive.TRIANGLES) {
            return false;
        }
        System.arraycopy(point, 0, aim, 0, 3);
        for (int turn = 0; turn < 6; turn++) {
            for (int axis = 0; axis < 3; axis++) {
                aim[3 + axis] = DIRECTIONS[turn / 2 * 3 + axis] * (turn % 2 == 0 ? 1 : -1);
            }
            ray.aim(aim, 0, far());
            winding = 0;
            caster.cast(mesh, matrix, MeshCaster.Faces.BOTH, 0);
            if (winding == 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public double far() {
        return Double.POSITIVE_INFINITY;
    }

    @Override
    public void face(int triangle, double distance, boolean front) {
        winding += front ? -1 : 1;
    }

    @Override
    public void near(int item, double distance, int corner, double share) {
        throw new IllegalStateException("Only triangles are cast at");
    }
}
