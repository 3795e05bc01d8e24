package dev.diorama.physics;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.physics.capture.AnimatedSolids;
import dev.diorama.physics.capture.BodyCapture;
import dev.diorama.physics.capture.PhysicsLimits;
import dev.diorama.physics.capture.SceneSource;
import dev.diorama.physics.world.Motion;
import dev.diorama.physics.world.World;
import dev.diorama.scene.SceneGraph;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request to let a scene's bodies move for a time.
 *
 * @param nodes the only ones to move, whether they have a {@code body} or not; null for all bodies
 */
public record Simulation(
        double seconds, boolean untilRest, @Nullable List<String> nodes) {
    public static final double LONGEST = 3600;

    /** What is copied of the scene at first. */
    public record Start(long revision, double time, Vec3 gravity, boolean isAnimated, BodyCapture.Result found) {}

    /** {@code contacts} are the pairs of ids that touch at the end. */
    public record Result(double seconds, boolean atRest, List<Motion> motions, List<List<String>> contacts) {
        public List<String> moved() {
            return motions.stream().filter(Motion::hasMoved).map(Motion::id).toList();
        }

        /** Refuses if any of the bodies that moved has been written since a revision. */
        public void writeTo(SceneGraph graph, long since) {
            int[] targets = motions.stream()
                    .mapToInt(motion -> motion.findUnchanged(graph))
                    .toArray();
            for (int i = 0; i < targets.length; i++) {
                if (targets[i] == SceneGraph.NONE || graph.writtenAt(targets[i]) > since) {
                    throw Refusal.conflict(
                            "Node " + Refusal.quote(motions.get(i).id())
                                    + " was written while the simulation ran, so nothing was changed."
                                    + (graph.display().physics().running()
                                            ? " The scene's physics is running, which moves the bodies too."
                                            : " Simulate again."));
                }
            }
            for (int i = 0; i < targets.length; i++) {
                motions.get(i).writeTo(graph, targets[i]);
            }
        }
    }

    /** The caller holds the scene's lock. */
    public Start start(SceneGraph graph, double time, PhysicsLimits limits) {
        BodyCapture capture = new BodyCapture(graph, time, time, limits.queries());
        BodyCapture.Result found =
                nodes == null ? capture.all(limits.bodies()) : capture.of(find(graph, nodes), limits.bodies());
        return new Start(
                graph.revision(),
                time,
                graph.display().gravity(),
                graph.isAnimated() && AnimatedSolids.areIn(graph),
                found);
    }

    private static IntSet find(SceneGraph graph, List<String> ids) {
        IntSet found = new IntOpenHashSet();
        for (int i = 0; i < ids.size(); i++) {
            if (graph.find(ids.get(i)) == SceneGraph.NONE) {
                throw Refusal.missing("There is no node " + Refusal.quote(ids.get(i)) + ".")
                        .at("/nodes/" + i);
            }
            found.add(graph.find(ids.get(i)));
        }
        return found;
    }

    /** Needs no lock. {@code source} must show the scene as it was at the start. {@code checkTime} ends the work by throwing. */
    public Result run(Start start, SceneSource source, PhysicsLimits limits, Runnable checkTime) {
        int steps = (int) Math.max(seconds > 0 ? 1 : 0, Math.round(seconds * World.STEPS_PER_SECOND));
        if (start.found().bodies().isEmpty()) {
            return new Result(untilRest ? 0 : (double) steps / World.STEPS_PER_SECOND, true, List.of(), List.of());
        }
        try (World world = new World(source, start.gravity(), start.time(), limits, checkTime)) {
            world.load(start.found().bodies(), fault -> {
                throw fault;
            });
            int done = 0;
            while (done < steps && !(world.isAtRest() && (untilRest || !start.isAnimated()))) {
                checkTime.run();
                int next = Math.min(World.STEPS_PER_FRAME, steps - done);
                done += next;
                world.advance(next, start.time() + done * World.STEP, start.isAnimated());
            }
            world.rewindParents();
            return new Result(
                    (double) (untilRest ? done : steps) / World.STEPS_PER_SECOND,
                    world.isAtRest(),
                    steps == 0 ? List.of() : world.takeMotions(),
                    world.touching());
        }
    }
}
