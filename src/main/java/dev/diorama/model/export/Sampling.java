package dev.diorama.model.export;

import dev.diorama.animation.Curve;
import dev.diorama.animation.Repeat;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.Posing;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Joint;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Samples the motions of trackers and joints, which depend on other nodes and so need the scene itself. */
final class Sampling {
    private static final int SAMPLES_PER_SECOND = 30;
    private static final int MOST_SAMPLES = 1000;

    /** Bounds the time for which the scene stays locked. */
    private static final long MOST_POSED_NODES = 200_000;

    private Sampling() {}

    /** The new motions of those among the nodes that need it, by their handles. */
    static Int2ObjectMap<Motions> follow(SceneGraph graph, IntList nodes, List<Motions> motions, Timeline timeline) {
        Int2ObjectMap<Motions> followed = new Int2ObjectOpenHashMap<>();
        int[] places = IntStream.range(0, nodes.size())
                .filter(place -> motions.get(place).needsSampling())
                .toArray();
        if (places.length == 0 || timeline.isEmpty()) {
            IntStream.of(places).forEach(place -> followed.put(nodes.getInt(place), Motions.NONE));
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
        double[][] positions = new double[places.length][3 * times.length];
        double[][] rotations = new double[places.length][4 * times.length];
        for (int step = 0; step <= steps; step++) {
            times[step] = timeline.length() * step / steps;
            // At the very end, a target that wraps is back at its start.
            Posing posing = new Posing(graph, timeline.start() + times[step] * (1 - 1e-9));
            for (int i = 0; i < places.length; i++) {
                Pose pose = posing.local(nodes.getInt(places[i]));
                Vec3 p = pose.position();
                System.arraycopy(new double[] {p.x(), p.y(), p.z()}, 0, positions[i], 3 * step, 3);
                Quat q = Poses.rotation(pose);
                System.arraycopy(new double[] {q.x(), q.y(), q.z(), q.w()}, 0, rotations[i], 4 * step, 4);
            }
        }
        for (int i = 0; i < places.length; i++) {
            int node = nodes.getInt(places[i]);
            Joint joint = graph.components(node).get(Joint.TYPE);
            Stream<Curve> curves = Stream.of(
                    new Curve(Curve.Path.ROTATION, Curve.Interpolation.LINEAR, times, rotations[i]),
                    new Curve(Curve.Path.POSITION, Curve.Interpolation.LINEAR, times, positions[i]));
            followed.put(
                    node,
                    motions.get(places[i])
                            .sampledAs(curves.limit(joint != null && joint.type() == Joint.Type.PRISMATIC ? 2 : 1)
                                    .map(curve ->
                                            new Driver(curve, Repeat.CLAMP, 0, timeline.length(), 1, -timeline.start()))
                                    .toList()));
        }
        return followed;
    }
}
