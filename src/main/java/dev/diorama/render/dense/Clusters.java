package dev.diorama.render.dense;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.Memory;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import org.joml.Vector3d;

/** A mesh's triangles in runs, each with its box, and how large they are on the whole. It keeps no mesh. */
final class Clusters {
    static final int LENGTH = 256;

    private static final Cache<Mesh, Clusters> KNOWN =
            Caffeine.newBuilder().weakKeys().build();

    /** Packed as {@link Boxes} has them. */
    final double[] boxes;

    /** The mean of the squares of the triangles' longest edges. */
    final double squaredSize;

    private Clusters(Mesh mesh) {
        DoubleBuffer positions = mesh.positions();
        IntBuffer indices = mesh.indices();
        int count = mesh.primitiveCount();
        boxes = new double[(count + LENGTH - 1) / LENGTH * Boxes.STRIDE];
        Vector3d[] corners = {new Vector3d(), new Vector3d(), new Vector3d()};
        double sum = 0;
        for (int triangle = 0; triangle < count; triangle++) {
            int box = triangle / LENGTH * Boxes.STRIDE;
            if (triangle % LENGTH == 0) {
                Boxes.clear(boxes, box);
            }
            for (int i = 0; i < 3; i++) {
                int at = 3 * indices.get(3 * triangle + i);
                Vector3d corner = corners[i].set(positions.get(at), positions.get(at + 1), positions.get(at + 2));
                Boxes.includePoint(boxes, box, corner.x, corner.y, corner.z);
            }
            sum += Math.max(
                    corners[0].distanceSquared(corners[1]),
                    Math.max(corners[1].distanceSquared(corners[2]), corners[2].distanceSquared(corners[0])));
        }
        squaredSize = sum / count;
    }

    /** The first call for a mesh loads it. */
    static Clusters of(Mesh mesh) {
        Clusters known = KNOWN.getIfPresent(mesh);
        if (known == null) {
            known = Memory.scratch(() -> new Clusters(mesh));
            KNOWN.put(mesh, known);
        }
        return known;
    }
}
