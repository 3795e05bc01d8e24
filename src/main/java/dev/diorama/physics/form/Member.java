package dev.diorama.physics.form;

import dev.diorama.geometry.intersect.Closure;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Memory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The geometry of one of a body's nodes, with its matrix in the space of the body's own node. */
public record Member(Geometry geometry, Pose.Affine matrix) {
    private static final int BYTES_PER_TRIANGLE = 256;

    /** Nine numbers for each triangle of the meshes. A line or a point repeats its last corner. */
    double[] corners(List<SizedMesh> meshes) {
        long count = meshes.stream()
                .mapToLong(sized -> sized.mesh().primitiveCount())
                .sum();
        Memory.reserve(count * BYTES_PER_TRIANGLE, "Making a body of a mesh");
        double[] all = new double[Math.toIntExact(9 * count)];
        double[] corners = new double[9];
        int at = 0;
        for (SizedMesh sized : meshes) {
            MeshBvh tree = MeshBvh.of(sized.mesh(), geometry.pose());
            double[] placed = Matrices.pack(matrix.toMatrix());
            sized.stretch(placed, 0, placed, 0);
            for (int item = 0; item < sized.mesh().primitiveCount(); item++, at += 9) {
                tree.corners(item, placed, corners);
                System.arraycopy(corners, 0, all, at, 9);
            }
        }
        return all;
    }

    /** Of what the surfaces enclose; null if they enclose nothing. */
    @Nullable
    Moments enclosed() {
        List<SizedMesh> surfaces = geometry.surfaces();
        if (geometry.isHollow() || surfaces.isEmpty()) {
            return null;
        }
        // A model has a mesh for each material, so often only all of a node's together are closed.
        List<Mesh> meshes = surfaces.stream().map(SizedMesh::mesh).toList();
        if (!Closure.isClosed(meshes.size() == 1 ? meshes.get(0) : meshes, meshes)) {
            return null;
        }
        Moments moments = Memory.scratch(() -> Moments.enclosedBy(corners(surfaces)));
        // A surface with two sides is closed too, and its volume is only rounding.
        double size = Math.sqrt(Math.abs(moments.spread().m00()
                + moments.spread().m11()
                + moments.spread().m22()));
        return moments.volume() > 1e-7 * size * size * size && moments.spread().determinant() > 0 ? moments : null;
    }
}
