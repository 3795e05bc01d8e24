package dev.diorama.thumbnail;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.Caller;
import dev.diorama.scene.component.Part;
import dev.diorama.view.list.DrawItems;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The vertices that a picture will show, wherever the model's nodes, skins and morphs put them. */
final class Subject {
    /** With more triangles than this, areas are estimated from a share of them. */
    private static final long MOST_MEASURED = 500_000;

    private record Piece(Mesh mesh, Matrix4dc matrix, boolean doubleSided) {}

    private final List<Piece> pieces = new ArrayList<>();

    Subject(DrawItems items) {
        double[] packed = new double[Matrices.STRIDE];
        for (int item = 0; item < items.size(); item++) {
            Part part = items.part(item);
            MeshPose pose = items.pose(item);
            Mesh mesh = part.geometry().mesh();
            items.meshMatrix(item, packed, 0);
            pieces.add(new Piece(
                    pose == null ? mesh : mesh.deformed(pose),
                    Matrices.load(packed, 0, new Matrix4d()),
                    part.material().doubleSided()));
        }
    }

    long count(Primitive primitive) {
        return pieces.stream()
                .filter(piece -> piece.mesh.primitive() == primitive)
                .mapToLong(piece -> piece.mesh.primitiveCount())
                .sum();
    }

    /** The exact box around the vertices under any affine matrix, or null if there are none. */
    @Nullable
    Aabb boundsUnder(Matrix4dc matrix) {
        double[] box = Boxes.newEmpty();
        Matrix4d whole = new Matrix4d();
        for (Piece piece : pieces) {
            piece.mesh.includeIn(box, Matrices.pack(matrix.mul(piece.matrix, whole)));
        }
        return Boxes.toAabb(box, 0);
    }

    /** The cylinder that the vertices fill as they turn about an axis through a point. */
    Cylinder sweptAbout(Vec3 point, Vector3dc unitAxis) {
        double squaredRadius = 0;
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        Vector3d origin = point.toJoml();
        Vector3d vertex = new Vector3d();
        for (Piece piece : pieces) {
            Caller.current().requirePresent();
            DoubleBuffer positions = piece.mesh.positions();
            for (IntBuffer indices = piece.mesh.indices(); indices.hasRemaining(); ) {
                double height = piece.matrix
                        .transformPosition(load(positions, indices.get(), vertex))
                        .sub(origin)
                        .dot(unitAxis);
                squaredRadius = Math.max(squaredRadius, vertex.lengthSquared() - height * height);
                low = Math.min(low, height);
                high = Math.max(high, height);
            }
        }
        return new Cylinder(
                origin.fma((low + high) / 2, unitAxis), unitAxis, Math.sqrt(squaredRadius), (high - low) / 2);
    }

    /** For each direction, how much surface faces a distant eye there. What hides what is not counted. */
    double[] areasFacing(List<Vector3dc> directions) {
        double[] areas = new double[directions.size()];
        int step = Math.toIntExact(1 + count(Primitive.TRIANGLES) / MOST_MEASURED);
        for (Piece piece : pieces) {
            if (piece.mesh.primitive() == Primitive.TRIANGLES) {
                addAreas(piece, step, directions, areas);
            }
        }
        return areas;
    }

    private static void addAreas(Piece piece, int step, List<Vector3dc> directions, double[] areas) {
        // Normals go by the cofactors, so the transpose takes a direction to the mesh. Mirroring swaps no faces.
        Matrix3d toMesh = piece.matrix.get3x3(new Matrix3d()).cofactor().transpose();
        toMesh.scale(piece.matrix.determinant3x3() < 0 ? -1 : 1);
        Vector3d[] inMesh = directions.stream()
                .map(direction -> toMesh.transform(direction, new Vector3d()))
                .toArray(Vector3d[]::new);
        DoubleBuffer positions = piece.mesh.positions();
        IntBuffer indices = piece.mesh.indices();
        int triangles = piece.mesh.primitiveCount();
        double weight = triangles / Math.ceil((double) triangles / step);
        Vector3d corner = new Vector3d();
        Vector3d edge = new Vector3d();
        Vector3d normal = new Vector3d();
        for (int triangle = 0; triangle < triangles; triangle += step) {
            load(positions, indices.get(3 * triangle), corner);
            load(positions, indices.get(3 * triangle + 2), edge).sub(corner);
            load(positions, indices.get(3 * triangle + 1), normal)
                    .sub(corner)
                    .cross(edge)
                    .mul(weight);
            for (int i = 0; i < areas.length; i++) {
                double area = normal.dot(inMesh[i]);
                areas[i] += piece.doubleSided ? Math.abs(area) : Math.max(0, area);
            }
        }
    }

    private static Vector3d load(DoubleBuffer positions, int vertex, Vector3d dest) {
        return dest.set(positions.get(3 * vertex), positions.get(3 * vertex + 1), positions.get(3 * vertex + 2));
    }
}
