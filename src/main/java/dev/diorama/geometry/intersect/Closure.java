package dev.diorama.geometry.intersect;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.joml.Vector3d;

/**
 * Tells whether triangles form a closed surface. By Stokes's theorem, the integral of any field along all their edges is 0
 * just if the surface has no boundary. Unlike a matching of edges, that holds across seams that differ by rounding, and at
 * T-junctions, and it takes no memory.
 */
public final class Closure {
    /** For each of three fields: the wave vector, with the mesh scaled to a unit cube, and the phase. None has a symmetry. */
    private static final double[][] WAVES = {{2.3, 5.9, -3.7, 0.4}, {-6.1, 1.9, 4.3, 1.7}, {3.1, -4.7, 5.3, 2.9}};

    /** A hole of about a millionth of the bounds' face is taken for a seam. */
    private static final double LEAK = 1e-5;

    private static final Cache<Object, Boolean> KNOWN =
            Caffeine.newBuilder().weakKeys().build();

    private Closure() {}

    /** The meshes share one space. The answer is kept for as long as {@code key}, an object that stands for them, lives. */
    public static boolean isClosed(Object key, List<Mesh> meshes) {
        Boolean known = KNOWN.getIfPresent(key);
        if (known == null) {
            known = isClosed(meshes.stream()
                    .filter(mesh -> mesh.primitive() == Primitive.TRIANGLES)
                    .toList());
            KNOWN.put(key, known);
        }
        return known;
    }

    private static boolean isClosed(List<Mesh> meshes) {
        Aabb bounds = meshes.stream()
                .map(mesh -> requireNonNull(mesh.bounds()))
                .reduce(Aabb::union)
                .orElse(null);
        if (bounds == null) {
            return false;
        }
        Vector3d size = bounds.halfSize().toJoml().mul(2);
        if (size.get(size.minComponent()) == 0) {
            return false;
        }
        for (double[] wave : WAVES) {
            Vector3d sum = new Vector3d();
            meshes.forEach(mesh -> integrate(mesh, bounds.min().toJoml(), size, wave, sum));
            if (sum.length() > LEAK) {
                return false;
            }
        }
        return true;
    }

    /** Adds the integral of cos(k·x + phase) dx. */
    private static void integrate(Mesh mesh, Vector3d min, Vector3d size, double[] wave, Vector3d sum) {
        DoubleBuffer positions = mesh.positions();
        IntBuffer indices = mesh.indices();
        Vector3d[] corners = {new Vector3d(), new Vector3d(), new Vector3d()};
        double[] angles = new double[3];
        double[] sines = new double[3];
        for (int triangle = 0; triangle < mesh.primitiveCount(); triangle++) {
            for (int i = 0; i < 3; i++) {
                int at = 3 * indices.get(3 * triangle + i);
                corners[i]
                        .set(positions.get(at), positions.get(at + 1), positions.get(at + 2))
                        .sub(min)
                        .div(size);
                angles[i] = corners[i].dot(wave[0], wave[1], wave[2]) + wave[3];
                sines[i] = Math.sin(angles[i]);
            }
            for (int from = 0; from < 3; from++) {
                int to = (from + 1) % 3;
                double span = angles[to] - angles[from];
                double mean = Math.abs(span) < 1e-5
                        ? Math.cos((angles[from] + angles[to]) / 2)
                        : (sines[to] - sines[from]) / span;
                sum.fma(mean, corners[to]).fma(-mean, corners[from]);
            }
        }
    }
}
