package dev.diorama.geometry.polygon;

import dev.diorama.guard.Refusal;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * Cuts a planar polygon of n corners into n − 2 triangles that wind as it does, by clipping ears: convex corners whose
 * triangle holds no other corner. A cut changes only whether its two neighbours are ears, so about 3n tests are enough,
 * and a {@link CornerTree} keeps each one short. An outline that crosses itself runs out of ears; it is then cut anyway.
 */
public final class EarClipper {
    public static final int BYTES_PER_CORNER = 96;

    /** Some seconds' work. An outline of a million corners usually needs a fraction of it. */
    private static final long MOST_STEPS = 120_000_000;

    private final int[] ring;
    private final double[] x;
    private final double[] y;
    private final int[] previous;
    private final int[] next;
    private final boolean[] clipped;
    /** How often each corner stands in the queue. Only its last place counts, which keeps the triangles short. */
    private final int[] queued;

    private final IntArrayFIFOQueue candidates = new IntArrayFIFOQueue();
    private final CornerTree obstacles;
    private final int[] triangles;
    private int written;
    private int anyCorner;
    private long tests;

    private EarClipper(double[] positions, int[] ring) {
        int count = ring.length;
        this.ring = ring;
        this.x = new double[count];
        this.y = new double[count];
        this.previous =
                IntStream.range(0, count).map(i -> (i + count - 1) % count).toArray();
        this.next = IntStream.range(0, count).map(i -> (i + 1) % count).toArray();
        this.clipped = new boolean[count];
        this.queued = new int[count];
        this.triangles = new int[3 * (count - 2)];
        flatten(positions);
        // A triangle that holds any corner holds one that is not convex.
        this.obstacles = new CornerTree(
                x, y, IntStream.range(0, count).filter(i -> turn(i) <= 0).toArray());
    }

    /** {@code ring} lists at least three vertices, in order around the outline. */
    public static int[] triangulate(double[] positions, int[] ring) {
        return new EarClipper(positions, ring).clipAll();
    }

    /** Drops the axis that the polygon faces most, and mirrors the rest if needed to make it counter-clockwise. */
    private void flatten(double[] positions) {
        Vector3d origin = Normals.load(positions, ring[0], new Vector3d());
        Vector3d from = new Vector3d();
        Vector3d to = new Vector3d();
        Vector3d area = new Vector3d();
        // The two halves of a figure of eight cancel in the area, but not here.
        Vector3d unsignedArea = new Vector3d();
        for (int vertex : ring) {
            Normals.load(positions, vertex, to).sub(origin);
            area.add(from.cross(to));
            unsignedArea.add(from.absolute());
            from.set(to);
        }
        int facing = unsignedArea.maxComponent();
        double mirror = area.get(facing) < 0 ? -1 : 1;
        for (int i = 0; i < ring.length; i++) {
            Normals.load(positions, ring[i], to).sub(origin);
            x[i] = to.get((facing + 1) % 3);
            y[i] = to.get((facing + 2) % 3) * mirror;
        }
    }

    private int[] clipAll() {
        // Where the outline touches itself, a cut can free an ear elsewhere, so go round again while that helps.
        int before;
        do {
            before = written;
            int corner = anyCorner;
            do {
                enqueue(corner);
                corner = next[corner];
            } while (corner != anyCorner);
            clipCandidates();
        } while (written > before && !isDone());
        while (!isDone()) {
            clip(anyCorner);
            clipCandidates();
        }
        return triangles;
    }

    private boolean isDone() {
        return written == triangles.length;
    }

    private void enqueue(int corner) {
        queued[corner]++;
        candidates.enqueue(corner);
    }

    private void clipCandidates() {
        while (!candidates.isEmpty() && !isDone()) {
            int corner = candidates.dequeueInt();
            queued[corner]--;
            if (queued[corner] == 0 && !clipped[corner] && isEar(corner)) {
                clip(corner);
            }
        }
    }

    private boolean isEar(int corner) {
        tests++;
        if (tests + obstacles.steps() > MOST_STEPS) {
            throw Refusal.tooLarge("The polygon's outline is too intricate to fill; split it, or send triangles.")
                    .at("/positions");
        }
        int a = previous[corner];
        int c = next[corner];
        double turn = turn(corner);
        if (turn == 0) {
            // A repeated point or the tip of a spike can go. A point along an edge stays: it may have its own colour.
            return (x[corner] - x[a]) * (x[c] - x[corner]) + (y[corner] - y[a]) * (y[c] - y[corner]) <= 0;
        }
        return turn > 0 && !obstacles.anyWithin(a, corner, c);
    }

    private void clip(int corner) {
        int a = previous[corner];
        int c = next[corner];
        triangles[written++] = ring[a];
        triangles[written++] = ring[corner];
        triangles[written++] = ring[c];
        clipped[corner] = true;
        obstacles.remove(corner);
        next[a] = c;
        previous[c] = a;
        anyCorner = next[c];
        reconsider(a);
        reconsider(c);
    }

    private void reconsider(int corner) {
        if (turn(corner) > 0) {
            obstacles.remove(corner);
        }
        enqueue(corner);
    }

    /** Positive at a convex corner. */
    private double turn(int corner) {
        int a = previous[corner];
        int c = next[corner];
        return (x[corner] - x[a]) * (y[c] - y[a]) - (y[corner] - y[a]) * (x[c] - x[a]);
    }
}
