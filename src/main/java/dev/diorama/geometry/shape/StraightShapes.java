package dev.diorama.geometry.shape;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import java.nio.DoubleBuffer;
import org.joml.Vector3d;

/** Unit meshes with straight edges, each one metre across. */
final class StraightShapes {
    private static final Vec3 UP = new Vec3(0, 1, 0);
    private static final Vec3 FRONT = new Vec3(0, 0, 1);
    private static final Vec3 BACK = new Vec3(0, 0, -1);

    private StraightShapes() {}

    static Mesh box(UpAxis up) {
        Surface surface = new Surface(up);
        square(surface, FRONT, UP, 0.5);
        square(surface, new Vec3(1, 0, 0), UP, 0.5);
        square(surface, BACK, UP, 0.5);
        square(surface, new Vec3(-1, 0, 0), UP, 0.5);
        square(surface, UP, BACK, 0.5);
        square(surface, new Vec3(0, -1, 0), FRONT, 0.5);
        return surface.toMesh();
    }

    static Mesh plane(UpAxis up) {
        Surface surface = new Surface(up);
        square(surface, UP, BACK, 0);
        return surface.toMesh();
    }

    static Mesh axes() {
        // The green is held back and the blue lifted, so that all three show on dark and on light backgrounds.
        float[] colors = {1, 0, 0, 1, 0, 0, 0, 0.8f, 0, 0, 0.8f, 0, 0, 0.1f, 1, 0, 0.1f, 1};
        return MeshSource.builder()
                .mode(MeshMode.LINES)
                .positions(new double[] {0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1})
                .colors(colors)
                .build()
                .mesh();
    }

    static Mesh grid(UpAxis up, int divisions) {
        DoubleBuffer positions = DoubleBuffer.allocate(12 * (divisions + 1));
        for (int line = 0; line <= divisions; line++) {
            double offset = (line - divisions / 2.0) / divisions;
            put(positions, up.fromYUp(offset, 0, -0.5));
            put(positions, up.fromYUp(offset, 0, 0.5));
            put(positions, up.fromYUp(-0.5, 0, offset));
            put(positions, up.fromYUp(0.5, 0, offset));
        }
        return MeshSource.builder()
                .mode(MeshMode.LINES)
                .positions(positions.array())
                .build()
                .mesh();
    }

    private static void put(DoubleBuffer positions, Vec3 point) {
        positions.put(point.x()).put(point.y()).put(point.z());
    }

    /** A square at {@code distance} along its normal, with an image's top edge towards {@code top}. */
    private static void square(Surface surface, Vec3 normal, Vec3 top, double distance) {
        Vector3d right = top.toJoml().cross(normal.toJoml());
        int[] corners = new int[4];
        for (int corner = 0; corner < 4; corner++) {
            int u = corner % 2;
            int v = corner / 2;
            Vector3d position =
                    normal.toJoml().mul(distance).fma(u - 0.5, right).fma(0.5 - v, top.toJoml());
            corners[corner] = surface.vertex(Vec3.of(position), normal, u, v);
        }
        surface.triangle(corners[0], corners[2], corners[3]);
        surface.triangle(corners[0], corners[3], corners[1]);
    }
}
