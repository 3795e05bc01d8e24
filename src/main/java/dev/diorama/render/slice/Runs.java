package dev.diorama.render.slice;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.joml.Vector3d;

/** A mesh's primitives in runs, each with a bounding sphere and the extent of its largest primitive. It keeps no mesh. */
public final class Runs {
    static final int LENGTH = 256;

    /** The centre, the radius and the extent. */
    static final int STRIDE = 5;

    final Primitive drawnAs;
    final double[] values;
    private final int primitives;

    private Runs(Primitive drawnAs, int primitives) {
        this.drawnAs = drawnAs;
        this.primitives = primitives;
        this.values = new double[STRIDE * count()];
    }

    /** {@code corners} are the vertices of the primitives as they are drawn: for a wireframe, the ends of its edges. */
    public static Runs of(Mesh mesh, Primitive drawnAs, IntBuffer corners) {
        Runs runs = new Runs(drawnAs, corners.remaining() / drawnAs.corners());
        for (int run = 0; run < runs.count(); run++) {
            runs.measure(run, mesh, corners);
        }
        return runs;
    }

    /** The same primitives, of which it is only known that they lie in {@code box}. */
    public Runs anywhereIn(Aabb box) {
        Runs loose = new Runs(drawnAs, primitives);
        Vector3d min = box.min().toJoml();
        Vector3d max = box.max().toJoml();
        for (int run = 0; run < count(); run++) {
            loose.set(run, min, max, min.distance(max));
        }
        return loose;
    }

    private void measure(int run, Mesh mesh, IntBuffer corners) {
        DoubleBuffer positions = mesh.positions();
        FloatBuffer sizes = mesh.extras().sizes();
        Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
        Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
        Vector3d first = new Vector3d();
        Vector3d position = new Vector3d();
        double longestSquared = 0;
        double size = 0;
        int each = drawnAs.corners();
        for (int primitive = start(run); primitive < end(run); primitive++) {
            for (int corner = 0; corner < each; corner++) {
                int vertex = corners.get(primitive * each + corner);
                position.set(positions.get(3 * vertex), positions.get(3 * vertex + 1), positions.get(3 * vertex + 2));
                min.min(position);
                max.max(position);
                if (corner == 0) {
                    first.set(position);
                    size = sizes == null ? 0 : Math.max(size, sizes.get(vertex));
                } else {
                    longestSquared = Math.max(longestSquared, position.distanceSquared(first));
                }
            }
        }
        set(run, min.sub(size, size, size), max.add(size, size, size), Math.sqrt(longestSquared) + size);
    }

    private void set(int run, Vector3d min, Vector3d max, double extent) {
        int at = run * STRIDE;
        values[at] = (min.x + max.x) / 2;
        values[at + 1] = (min.y + max.y) / 2;
        values[at + 2] = (min.z + max.z) / 2;
        values[at + 3] = min.distance(max) / 2;
        values[at + 4] = extent;
    }

    int primitives() {
        return primitives;
    }

    int count() {
        return (primitives + LENGTH - 1) / LENGTH;
    }

    int start(int run) {
        return run * LENGTH;
    }

    int end(int run) {
        return Math.min(primitives, (run + 1) * LENGTH);
    }
}
