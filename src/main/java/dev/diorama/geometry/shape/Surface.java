package dev.diorama.geometry.shape;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.VertexExtras;
import dev.diorama.geometry.polygon.Normals;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Collects the triangles of a shape that is described with Y up, and turns them to the scene's up axis. */
final class Surface {
    private final UpAxis up;
    private final DoubleArrayList positions = new DoubleArrayList();
    private final FloatArrayList normals = new FloatArrayList();
    private final FloatArrayList uvs = new FloatArrayList();
    private final IntArrayList indices = new IntArrayList();

    Surface(UpAxis up) {
        this.up = up;
    }

    /** Adds a vertex and gives its index. The normal may have any length. */
    int vertex(Vec3 position, Vec3 normal, double u, double v) {
        Vec3 point = up.fromYUp(position.x(), position.y(), position.z());
        Vec3 direction = up.fromYUp(normal.x(), normal.y(), normal.z());
        float[] unit = new float[3];
        Normals.store(direction.x(), direction.y(), direction.z(), unit, 0);
        // Adding zero turns −0.0 into 0.0.
        positions.addElements(positions.size(), new double[] {point.x() + 0.0, point.y() + 0.0, point.z() + 0.0});
        normals.addElements(normals.size(), unit);
        uvs.add((float) u);
        uvs.add((float) v);
        return uvs.size() / 2 - 1;
    }

    void triangle(int a, int b, int c) {
        indices.add(a);
        indices.add(b);
        indices.add(c);
    }

    Mesh toMesh() {
        return new Mesh(
                Primitive.TRIANGLES,
                positions.toDoubleArray(),
                indices.toIntArray(),
                normals.toFloatArray(),
                null,
                uvs.toFloatArray(),
                VertexExtras.NONE);
    }
}
