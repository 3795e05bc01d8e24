package dev.diorama.render.slice;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Attribute;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.geometry.rig.Rig;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Estimates what the items of one draw call cost, in shaded pixels. A run of primitives that are small on the screen is
 * judged as a whole; only where they may be large is each projected.
 */
public final class Workload {
    /** What a primitive costs before it covers anything. */
    private static final double SETUP = 8;

    /** Up to this many pixels a primitive, the slices that a loose estimate adds cost less than a better estimate. */
    private static final double SMALL = 1024;

    private final Mesh mesh;
    private final @Nullable MeshPose pose;
    private final Vec3 origin;
    private final Runs runs;
    private final double setup;
    private final double[] sphere = new double[Runs.STRIDE];

    // Read only if need be, since a mesh that is on the device may not be loaded.
    private @Nullable DoubleBuffer posedPositions;
    private @Nullable IntBuffer indices;

    /** The items' matrices apply to positions relative to {@code origin}. */
    public Workload(Mesh mesh, @Nullable MeshPose pose, Vec3 origin, Runs atRest) {
        this.mesh = mesh;
        this.pose = pose;
        this.origin = origin;
        Rig rig = pose == null ? null : mesh.extras().rig();
        Aabb reach = rig == null ? null : mesh.reach(pose);
        this.runs = reach == null ? atRest : atRest.anywhereIn(reach);
        this.setup =
                SETUP * (rig == null ? 1 : 1 + rig.influences() + rig.targets().size());
    }

    Runs runs() {
        return runs;
    }

    Vec3 origin() {
        return origin;
    }

    /** {@code stroke} is the item's size of points or lines, in pixels. */
    double ofRun(Coverage item, int run, double stroke) {
        double each = boundIn(item, run, stroke);
        if (!isLoose(each)) {
            return (setup + each) * (runs.end(run) - runs.start(run));
        }
        double sum = 0;
        for (int primitive = runs.start(run); primitive < runs.end(run); primitive++) {
            sum += setup + projected(item, primitive);
        }
        return sum;
    }

    double ofPrimitive(Coverage item, int primitive, double stroke) {
        double each = boundIn(item, primitive / Runs.LENGTH, stroke);
        return setup + (isLoose(each) ? projected(item, primitive) : each);
    }

    private double boundIn(Coverage item, int run, double stroke) {
        return item.inSphere(runs.drawnAs, runs.values, run * Runs.STRIDE, hasArea() ? 0 : stroke);
    }

    /** A line's bound grows only with its length, and a point's not at all, so theirs will do. */
    private boolean isLoose(double bound) {
        return bound > SMALL && hasArea();
    }

    private boolean hasArea() {
        return runs.drawnAs == Primitive.TRIANGLES || (runs.drawnAs == Primitive.POINTS && mesh.has(Attribute.SIZES));
    }

    private double projected(Coverage item, int primitive) {
        if (posedPositions == null || indices == null) {
            indices = mesh.indices();
            posedPositions = pose == null ? mesh.positions() : mesh.positionsIn(pose);
        }
        if (runs.drawnAs == Primitive.TRIANGLES) {
            int at = 3 * primitive;
            return item.ofTriangle(posedPositions, indices.get(at), indices.get(at + 1), indices.get(at + 2));
        }
        int vertex = indices.get(primitive);
        FloatBuffer sizes = Objects.requireNonNull(mesh.extras().sizes());
        posedPositions.get(3 * vertex, sphere, 0, 3);
        sphere[3] = sizes.get(vertex);
        sphere[4] = sizes.get(vertex);
        return item.inSphere(Primitive.POINTS, sphere, 0, 0);
    }
}
