package dev.diorama.model.export;

import dev.diorama.animation.Curve;
import dev.diorama.animation.Repeat;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.scene.Posing;
import dev.diorama.scene.SceneGraph;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.stream.IntStream;

/** Samples the rotations of tracking nodes, which depend on other nodes and so need the scene itself. */
final class Trackers {
    private static final int SAMPLES_PER_SECOND = 30;
    private static final int MOST_SAMPLES = 1000;

    /** Bounds the time for which the scene stays locked. */
    private static final long MOST_POSED_NODES = 200_000;

    private Trackers() {}

    /** The new motions of those among the nodes that track, by their handles. */
    static Int2ObjectMap<Motions> follow(SceneGraph graph, IntList nodes, List<Motions> motions, Timeline timeline) {
        Int2ObjectMap<Motions> followed = new Int2ObjectOpenHashMap<>();
        int[] places = IntStream.range(0, nodes.size())
                .filter(place -> motions.get(place).tracks())
                .toArray();
        if (places.length == 0 || timeline.isEmpty()) {
            return followed;
        }
        long cost = IntStream.of(places)
                .mapToLong(place -> graph.depth(nodes.getInt(place)))
                .sum();
        int steps = (int) Math.max(
                1,
                Math.min(
                        Math.ceil(timeline.length() * SAMPLES_PER_SECOND),
                        Math.min(MOST_SAMPLES, (double) MOST_POSED_NODES / (double) cost)));
        double[] times = new double[steps + 1];
        double[][] rotations = new double[places.length][4 * times.length];
        for (int step = 0; step <= steps; step++) {
            times[step] = timeline.length() * step / steps;
            // At the very end, a target that wraps is back at its start.
            Posing posing = new Posing(graph, timeline.start() + times[step] * (1 - 1e-9));
            for (int i = 0; i < places.length; i++) {
                Quat q = Poses.rotation(posing.local(nodes.getInt(places[i])));
                System.arraycopy(new double[] {q.x(), q.y(), q.z(), q.w()}, 0, rotations[i], 4 * step, 4);
            }
        }
        for (int i = 0; i < places.length; i++) {
            Curve curve = new Curve(Curve.Path.ROTATION, Curve.Interpolation.LINEAR, times, rotations[i]);
            followed.put(
                    nodes.getInt(places[i]),
                    motions.get(places[i])
                            .turnedBy(new Driver(curve, Repeat.CLAMP, 0, timeline.length(), 1, -timeline.start())));
        }
        return followed;
    }
}
