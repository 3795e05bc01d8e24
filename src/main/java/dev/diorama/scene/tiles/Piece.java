package dev.diorama.scene.tiles;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.material.Material;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/**
 * One mesh of a tile.
 *
 * @param matrix from the mesh to the model's space
 * @param index among the tile's pieces
 * @param firstPrimitive where the mesh starts in its piece, which a query may get in several runs
 * @param primitives how many points, lines or triangles it has, also where the mesh only stands in for them
 */
public record Piece(Mesh mesh, Material material, Matrix4dc matrix, int index, int firstPrimitive, int primitives) {
    public static Piece whole(Mesh mesh, Material material, Matrix4dc matrix, int index) {
        return new Piece(mesh, material, matrix, index, 0, mesh.primitiveCount());
    }

    /** Writes the packed matrix from the mesh to the world. */
    public void place(double[] modelToWorld, double[] dest) {
        Matrices.store(Matrices.load(modelToWorld, 0, new Matrix4d()).mulAffine(matrix), dest, 0);
    }

    /** Writes the box around the mesh under a matrix that {@link #place} gave. */
    public void box(double[] meshToWorld, double[] dest) {
        Boxes.storeCentered(requireNonNull(mesh.bounds()), dest, 0);
        Boxes.transform(dest, 0, meshToWorld, 0, dest, 0);
    }
}
