package dev.diorama.geometry.intersect;

import dev.diorama.geometry.math.Ray;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.geometry.mesh.Primitive;

/** Counts how often a surface winds around a point: the faces that a ray from it leaves by, less those that it enters by. One serves one thread. */
public final class Interior implements MeshCaster.Sink {
    public static final int RAYS = 6;

    /** Askew, so that they run along no edge of a mesh that is built on a grid. */
    private static final double[] DIRECTIONS = {1, 0.137, 0.291, 0.173, 1, -0.313, -0.227, 0.359, 1};

    private final Ray ray = new Ray();
    private final MeshCaster caster = new MeshCaster(ray, this);
    private final double[] aim = new double[6];
    private int winding;

    /** Along one of the {@link #RAYS}. The point is the first three numbers of its array. */
    public int winding(MeshBvh mesh, double[] matrix, double[] point, int rayNumber) {
        if (mesh.primitive != Primitive.TRIANGLES) {
            return 0;
        }
        System.arraycopy(point, 0, aim, 0, 3);
        for (int axis = 0; axis < 3; axis++) {
            aim[3 + axis] = DIRECTIONS[rayNumber % 3 * 3 + axis] * (rayNumber < 3 ? 1 : -1);
        }
        ray.aim(aim, 0, far());
        winding = 0;
        caster.cast(mesh, matrix, MeshCaster.Faces.BOTH, 0);
        return winding;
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
