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
import it.unimi.dsi.fastutil.floats.FloatArrays;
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
    private static final int BYTES_PER_BODY = 120;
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
        boolean[] isTiled = new boolean[bodies.size()];
        Memory.reserve((long) bodies.size() * BYTES_PER_BODY, "Ordering the nodes for a scan");
        // Side by side, since most bodies of a crowded scene are passed over by their boxes alone.
        double[] boxes = new double[bodies.size() * Boxes.STRIDE];
        for (int i = 0; i < bodies.size(); i++) {
            Boxes.copy(bodies.get(i).box, 0, boxes, i * Boxes.STRIDE);
            isTiled[i] = bodies.get(i).isTiled();
        }
        int[] order = nearestFirst(boxes);
        double[] ordered = new double[boxes.length];
        for (int i = 0; i < order.length; i++) {
            Boxes.copy(boxes, order[i] * Boxes.STRIDE, ordered, i * Boxes.STRIDE);
        }
        int shares = Math.max(1, Math.min(ParallelFor.SIZE, met.length / LEAST_RAYS_A_THREAD));
        List<RowCaster> casters = IntStream.range(0, shares)
                .mapToObj(share ->
                        new RowCaster(this, grid.withRows(row -> row / ROWS_A_TURN % shares == share), limits.start()))
                .toList();
        Reservation memory = Memory.current();
        ParallelFor.share(
                shares,
                (worker, share) -> memory.serve(() -> {
                    for (int i = 0; i < order.length; i++) {
                        if (isTiled[order[i]]) {
                            casters.get(share).castAtTiles(bodies, order[i]);
                        } else {
                            casters.get(share).castAt(bodies, order[i], ordered, i * Boxes.STRIDE);
                        }
                    }
                    return share;
                }));
        return result();
    }

    private int[] nearestFirst(double[] boxes) {
        Vec3 origin = Vec3.of(pose.getTranslation(new Vector3d()));
        double[] eye = Boxes.of(origin, origin);
        float[] gaps = new float[boxes.length / Boxes.STRIDE];
        for (int i = 0; i < gaps.length; i++) {
            gaps[i] = (float) Boxes.squaredGap(eye, 0, boxes, i * Boxes.STRIDE);
        }
        int[] order = IntStream.range(0, gaps.length).toArray();
        FloatArrays.radixSortIndirect(order, gaps, false);
        return order;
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
