package dev.diorama.render.gpu;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.Memory;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A mesh's numbers in the form that the shaders take. */
final class MeshArrays {
    /** What a vertex may have, in the order of the shaders' attribute locations and texture units. */
    enum Attribute {
        POSITION(0, 3),
        NORMAL(1, 3),
        COLOR(2, 4),
        UV(3, 2),
        SECOND_UV(4, 2),
        TANGENT(5, 4),
        SIZE(6, 1);

        final int index;
        final int size;

        Attribute(int index, int size) {
            this.index = index;
            this.size = size;
        }

        int location() {
            return Batches.VECTORS + index;
        }
    }

    /** One attribute's values for every vertex. */
    record Values(Attribute attribute, FloatBuffer floats) {}

    private MeshArrays() {}

    /** The point that positions on the device are relative to, so that floats can hold map coordinates. */
    static Vec3 center(Mesh mesh) {
        Aabb bounds = mesh.bounds();
        return bounds == null ? Vec3.ZERO : bounds.center();
    }

    static List<Values> attributes(Mesh mesh) {
        List<Values> present = new ArrayList<>();
        for (Attribute attribute : Attribute.values()) {
            FloatBuffer floats = switch (attribute) {
                case POSITION -> centeredPositions(mesh);
                case NORMAL -> mesh.normals();
                case COLOR -> mesh.colors();
                case UV -> mesh.uvs();
                case SECOND_UV -> mesh.extras().secondUvs();
                case TANGENT -> mesh.extras().tangents();
                case SIZE -> mesh.extras().sizes();
            };
            if (floats != null) {
                present.add(new Values(attribute, floats));
            }
        }
        return present;
    }

    private static FloatBuffer centeredPositions(Mesh mesh) {
        DoubleBuffer positions = mesh.positions();
        Memory.reserve((long) positions.remaining() * Float.BYTES, "Drawing a mesh");
        Vec3 center = center(mesh);
        FloatBuffer centered = FloatBuffer.allocate(positions.remaining());
        while (positions.hasRemaining()) {
            centered.put((float) (positions.get() - center.x()));
            centered.put((float) (positions.get() - center.y()));
            centered.put((float) (positions.get() - center.z()));
        }
        return centered.flip();
    }

    /** The two ends of each edge of a list of triangles. An edge that triangles share is listed once. */
    static IntBuffer edges(IntBuffer triangles) {
        Memory.reserve(2L * triangles.remaining() * Long.BYTES, "Drawing a wireframe");
        long[] edges = new long[triangles.remaining()];
        for (int i = 0; i < edges.length; i++) {
            int from = triangles.get(i);
            int to = triangles.get(i % 3 == 2 ? i - 2 : i + 1);
            edges[i] = ((long) Math.min(from, to) << Integer.SIZE) | Math.max(from, to);
        }
        Arrays.sort(edges);
        IntBuffer ends = IntBuffer.allocate(2 * edges.length);
        for (int i = 0; i < edges.length; i++) {
            if (i == 0 || edges[i] != edges[i - 1]) {
                ends.put((int) (edges[i] >>> Integer.SIZE)).put((int) edges[i]);
            }
        }
        return ends.flip();
    }
}
