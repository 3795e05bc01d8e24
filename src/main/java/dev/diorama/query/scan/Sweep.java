package dev.diorama.query.scan;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.optics.RayGrid;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Reservation;
import dev.diorama.query.Body;
import dev.diorama.query.QueryLimits;
import dev.diorama.scene.sensor.Lidar;
import dev.diorama.scene.slot.ParallelFor;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** One scan under way: what each ray has met so far. Large scans share their rows out between threads. */
final class Sweep {
    private static final int BYTES_PER_RAY = 32;
    private static final int LEAST_RAYS_A_THREAD = 8192;

    /** Neighbouring rows meet the same triangles, so a thread takes a few at a time. */
    private static final int ROWS_A_TURN = 4;

    final Lidar lidar;
    final Matrix4dc pose;
    final double[] ranges;
    final @Nullable Body[] met;

    private final RayGrid grid;

    Sweep(Lidar lidar, Matrix4dc pose) {
        this.lidar = lidar;
        this.pose = pose;
        int count = lidar.rows() * lidar.columns();
        Memory.reserve((long) count * BYTES_PER_RAY, "A scan of " + lidar.rows() + " × " + lidar.columns() + " rays");
        grid = new RayGrid(
                lidar.elevationsDeg().stream().mapToDouble(Double::doubleValue).toArray(),
                IntStream.range(0, lidar.columns())
                        .mapToDouble(lidar::azimuthDeg)
                        .toArray());
        ranges = new double[count];
        Arrays.fill(ranges, lidar.maxRange());
        met = new Body[count];
    }

    Scan through(List<Body> bodies, QueryLimits limits) {
        List<Body> nearestFirst = nearestFirst(bodies);
        int shares = Math.max(1, Math.min(ParallelFor.SIZE, met.length / LEAST_RAYS_A_THREAD));
        List<RowCaster> casters = IntStream.range(0, shares)
                .mapToObj(share ->
                        new RowCaster(this, grid.withRows(row -> row / ROWS_A_TURN % shares == share), limits.start()))
                .toList();
        Reservation memory = Memory.current();
        ParallelFor.share(
                shares,
                (worker, share) -> memory.serve(() -> {
                    nearestFirst.forEach(casters.get(share)::castAt);
                    return share;
                }));
        return result();
    }

    private List<Body> nearestFirst(List<Body> list) {
        Vec3 origin = Vec3.of(pose.getTranslation(new Vector3d()));
        double[] eye = Boxes.of(origin, origin);
        double[] gaps = list.stream()
                .mapToDouble(body -> Boxes.squaredGap(eye, 0, body.box, 0))
                .toArray();
        int[] order = IntStream.range(0, gaps.length).toArray();
        DoubleArrays.radixSortIndirect(order, gaps, false);
        return IntStream.of(order).mapToObj(list::get).toList();
    }

    private boolean startsRun(int at) {
        return at == 0 || !Objects.equals(met[at], met[at - 1]);
    }

    private Scan result() {
        Map<String, Integer> numberOf = new HashMap<>();
        for (int at = 0; at < met.length; at++) {
            Body body = met[at];
            if (body != null && startsRun(at)) {
                numberOf.putIfAbsent(body.node, 0);
            }
        }
        List<String> nodes = numberOf.keySet().stream().sorted().toList();
        IntStream.range(0, nodes.size()).forEach(place -> numberOf.put(nodes.get(place), place + 1));
        double[] direction = new double[3];
        float[] metres = new float[met.length];
        float[] points = new float[3 * met.length];
        int[] numbers = new int[met.length];
        for (int row = 0, at = 0; row < lidar.rows(); row++) {
            for (int column = 0; column < lidar.columns(); column++, at++) {
                Body body = met[at];
                if (body != null) {
                    numbers[at] = startsRun(at) ? requireNonNull(numberOf.get(body.node)) : numbers[at - 1];
                    metres[at] = (float) ranges[at];
                    grid.direction(row, column, direction);
                    for (int axis = 0; axis < 3; axis++) {
                        points[3 * at + axis] = (float) (direction[axis] * ranges[at]);
                    }
                }
            }
        }
        return new Scan(
                lidar, pose, FloatBuffer.wrap(metres), FloatBuffer.wrap(points), IntBuffer.wrap(numbers), nodes);
    }
}
