package dev.diorama.navigation;

import dev.diorama.geometry.math.Vec3;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;

/** Dijkstra's search over a fine grid on a flat square floor, with 16 directions: the oracle for paths. */
final class GridSearch {
    static final double CELL = 0.025;

    /** A way in 16 directions is at most this much longer than the straight one. */
    static final double DETOUR = 1.03;

    private static final int[][] MOVES = {{1, 0}, {1, 1}, {2, 1}, {1, 2}};

    private final int side;
    private final double[] clearances;

    /** {@code clearance} gives the distance to the nearest obstacle. The floor reaches from 0 to {@code size}. */
    GridSearch(double size, DoubleBinaryOperator clearance) {
        side = (int) Math.round(size / CELL) + 1;
        clearances = new double[side * side];
        Arrays.setAll(
                clearances,
                cell -> clearance.applyAsDouble(point(cell).x(), point(cell).z()));
    }

    int cells() {
        return clearances.length;
    }

    double clearance(int cell) {
        return clearances[cell];
    }

    Vec3 point(int cell) {
        int row = cell / side;
        return new Vec3(cell % side * CELL, 0, row * CELL);
    }

    /** How far each cell is from the start for a disc; infinite where it cannot go. The floor's rim must be closed to it. */
    float[] distances(int start, double radius) {
        float[] distances = new float[cells()];
        Arrays.fill(distances, Float.POSITIVE_INFINITY);
        distances[start] = 0;
        LongHeapPriorityQueue waiting = new LongHeapPriorityQueue(new long[] {start});
        while (!waiting.isEmpty()) {
            long next = waiting.dequeueLong();
            int cell = (int) next;
            if (Float.intBitsToFloat((int) (next >> 32)) > distances[cell]) {
                continue;
            }
            for (int[] move : MOVES) {
                float distance = distances[cell] + (float) (CELL * Math.sqrt(move[0] * move[0] + move[1] * move[1]));
                for (int turn = 0, x = move[0], z = move[1]; turn < 4; turn++) {
                    int to = cell + z * side + x;
                    if (clearances[to] >= radius && distance < distances[to]) {
                        distances[to] = distance;
                        waiting.enqueue((long) Float.floatToIntBits(distance) << 32 | to);
                    }
                    int former = x;
                    x = -z;
                    z = former;
                }
            }
        }
        return distances;
    }
}
