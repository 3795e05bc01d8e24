package dev.diorama.query;

import dev.diorama.geometry.intersect.FanCaster;
import dev.diorama.geometry.intersect.MeshCaster;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Ray;
import dev.diorama.geometry.math.Slabs;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.optics.RayGrid;
import dev.diorama.guard.Deadline;
import dev.diorama.guard.Memory;
import dev.diorama.scene.component.Lidar;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;
import static java.util.Objects.requireNonNull;
/**
 * Casts a lidar's rays. It goes body by body, nearest first, with only the rays that point at each: so a body is readied
 * once, and no tree over the bodies is needed.
 */
final class Sweep implements MeshCaster.Sink {
    private static final int BYTES_PER_RAY = 32;

    private final Lidar lidar;
    private final Matrix4dc pose;
    private final Deadline deadline;
    private final RayGrid grid;
    private final double[] toWorld;
    private final double[] fromWorld;

    /** A return at 0 could not be told from none. */
    private final double near;

    private final double[] ranges;
    private final @Nullable Body[] met;

    private final FanCaster fan = new FanCaster();
    private final Slabs slabs = new Slabs();
    private final double[] origin;
    private final double[] direction = new double[3];

    // For points, lines and flattened meshes.
    private final Ray ray = new Ray();
    private final MeshCaster caster = new MeshCaster(ray, this);
    private final double[] aim = new double[6];
    private double found;

    // Of the body whose turn it is.
    private boolean placed;
    private boolean fans;

    Sweep(Lidar lidar, Matrix4dc pose, Deadline deadline) {
        this.lidar = lidar;
        this.pose = pose;
        this.deadline = deadline;
        int count = lidar.rows() * lidar.columns();
        Memory.reserve((long) count * BYTES_PER_RAY, "A scan of " + lidar.rows() + " × " + lidar.columns() + " rays");
        grid = new RayGrid(
                lidar.elevationsDeg().stream().mapToDouble(Double::doubleValue).toArray(),
                IntStream.range(0, lidar.columns()).mapToDouble(lidar::azimuthDeg).toArray());
        toWorld = Matrices.pack(pose);
        fromWorld = Matrices.pack(new Matrix4d(pose).setTranslation(0, 0, 0).transpose());
        origin = Arrays.copyOfRange(toWorld, 9, Matrices.STRIDE);
        near = Math.max(lidar.minRange(), Float.MIN_NORMAL);
        ranges = new double[count];
        Arrays.fill(ranges, lidar.maxRange());
        met = new Body[count];
    }

    Scan through(Bodies bodies) {
        List<Body> list = new ArrayList<>();
        bodies.forEach(list::add);
        double[] eye = {origin[0], origin[1], origin[2], origin[0], origin[1], origin[2]};
        double[] gaps = list.stream()
                .mapToDouble(body -> Math.sqrt(Boxes.squaredGap(eye, 0, body.box, 0)))
                .toArray();
        int[] order = IntStream.range(0, gaps.length).toArray();
        DoubleArrays.radixSortIndirect(order, gaps, false);
        double[] box = new double[Boxes.STRIDE];
        for (int place : order) {
            Body body = list.get(place);
            double margin = Rays.DEFAULT_TOLERANCE + Boxes.slack(body.box);
            double closest = gaps[place] - 2 * margin;
            deadline.step();
            placed = false;
            toLidar(body.box, margin, box);
            grid.forEachInto(box, (row, column) -> cast(body, closest, row, column));
        }
        return result();
    }

    private void toLidar(double[] world, double margin, double[] dest) {
        for (int axis = 0; axis < 3; axis++) {
            dest[axis] = (world[axis] + world[axis + 3]) / 2 - origin[axis];
            dest[axis + 3] = (world[axis + 3] - world[axis]) / 2 + margin;
        }
        Boxes.transform(dest, 0, fromWorld, 0, dest, 0);
    }

    private void cast(Body body, double closest, int row, int column) {
        deadline.step();
        int at = row * lidar.columns() + column;
        if (ranges[at] < closest) {
            return;
        }
        aimInWorld(row, column);
        if (!placed) {
            // No tree is built for a mesh whose box no ray meets.
            slabs.aim(origin[0], origin[1], origin[2], direction[0], direction[1], direction[2], Rays.DEFAULT_TOLERANCE);
            if (Double.isNaN(slabs.entry(body.box, 0, near, ranges[at]))) {
                return;
            }
            placed = true;
            fans = body.tree().primitive == Primitive.TRIANGLES && fan.place(body.tree(), body.matrix, origin);
        }
        double distance = fans ? fan.cast(body.tree(), direction, near, ranges[at]) : castAlone(body, ranges[at]);
        Body rival = met[at];
        // Of two nodes at one distance the first by id counts, as for any ray.
        if (distance < ranges[at] || (distance == ranges[at] && (rival == null || body.node.compareTo(rival.node) < 0))) {
            ranges[at] = distance;
            met[at] = body;
        }
    }

    private void aimInWorld(int row, int column) {
        grid.direction(row, column, direction);
        double x = direction[0];
        double y = direction[1];
        double z = direction[2];
        for (int axis = 0; axis < 3; axis++) {
            direction[axis] = toWorld[axis] * x + toWorld[3 + axis] * y + toWorld[6 + axis] * z;
        }
    }

    private double castAlone(Body body, double far) {
        System.arraycopy(origin, 0, aim, 0, 3);
        System.arraycopy(direction, 0, aim, 3, 3);
        ray.aim(aim, 0, far);
        ray.limit(near, far);
        found = Double.POSITIVE_INFINITY;
        caster.cast(body.tree(), body.matrix, MeshCaster.Faces.BOTH, Rays.DEFAULT_TOLERANCE);
        return found;
    }

    @Override
    public double far() {
        return Math.min(found, ray.far());
    }

    @Override
    public void face(int triangle, double distance, boolean front) {
        found = distance;
    }

    @Override
    public void near(int item, double distance, int corner, double share) {
        found = distance;
    }

    private Scan result() {
        Map<String, Integer> numberOf = new HashMap<>();
        for (Body body : met) {
            if (body != null) {
                numberOf.putIfAbsent(body.node, 0);
            }
        }
        List<String> nodes = numberOf.keySet().stream().sorted().toList();
        IntStream.range(0, nodes.size()).forEach(place -> numberOf.put(nodes.get(place), place + 1));
        float[] metres = new float[met.length];
        float[] points = new float[3 * met.length];
        int[] numbers = new int[met.length];
        for (int at = 0; at < met.length; at++) {
            Body body = met[at];
            if (body != null) {
                numbers[at] = requireNonNull(numberOf.get(body.node));
                metres[at] = (float) ranges[at];
                grid.direction(at / lidar.columns(), at % lidar.columns(), direction);
                for (int axis = 0; axis < 3; axis++) {
                    points[3 * at + axis] = (float) (direction[axis] * ranges[at]);
                }
            }
        }
        return new Scan(lidar, pose, FloatBuffer.wrap(metres), FloatBuffer.wrap(points), IntBuffer.wrap(numbers), nodes);
    }
}
