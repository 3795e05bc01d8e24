package dev.diorama.physics.world;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.physics.bullet.Space;
import java.util.Collection;
import java.util.List;

/** Fits the solver's effort to what is moving. It looks only at the bodies and obstacles, so every run chooses alike. */
final class SolverTuning {
    /** A body's contacts hold only while gravity moves it less than this share of its radius in a step. */
    private static final double SAG_SHARE = 0.002;

    private static final int MOST_FOR_SMALL_BODIES = 4;
    private static final int MOST_FOR_SPEED = 16;

    /** A few bodies get more iterations each, which costs little and makes tall stacks stand still. */
    private static final int ITERATIONS_IN_ALL = 2000;

    private static final int FEWEST_ITERATIONS = 10;
    private static final int MOST_ITERATIONS = 50;

    /**
     * A shallow overlap is undone by a speed, which keeps stacks calm, and a deep one by a move, or the body would bounce. The
     * border is this times gravity, over the iterations: on Earth, 3 mm with ten.
     */
    private static final double SHALLOW_SECONDS_SQUARED = 0.003;

    private SolverTuning() {}

    /** Sets the solver up, and returns into how many parts a step must be divided. */
    static int choose(Space space, List<DynamicBody> bodies, Collection<Obstacle> moving, double gravity) {
        int awake = 0;
        double sag = 0;
        double drift = 0;
        for (DynamicBody body : bodies) {
            if (body.isAwake) {
                awake++;
                sag = Math.max(sag, body.sag());
                drift = Math.max(drift, body.drift());
            }
        }
        double forSize = Math.min(MOST_FOR_SMALL_BODIES, Math.sqrt(sag / SAG_SHARE));
        double forSpeed = Math.min(MOST_FOR_SPEED, Math.max(Math.sqrt(drift), forObstacles(bodies, moving)));
        int substeps = (int) Math.ceil(Math.max(forSize, forSpeed));
        int iterations = Math.max(
                FEWEST_ITERATIONS, Math.min(MOST_ITERATIONS, ITERATIONS_IN_ALL / Math.max(1, awake * substeps)));
        space.getSolverInfo().setNumIterations(iterations);
        space.getSolverInfo()
                .setSplitImpulseThreshold((float) (-SHALLOW_SECONDS_SQUARED * gravity / (substeps * iterations)));
        return substeps;
    }

    /** So that none can pass through a body in one step. */
    private static double forObstacles(List<DynamicBody> bodies, Collection<Obstacle> moving) {
        double needed = 1;
        for (Obstacle obstacle : moving) {
            double motion = obstacle.mover.speedWithin(obstacle.box()) * World.STEP;
            double reach = World.STEPS_PER_FRAME * motion;
            for (int i = 0; motion > obstacle.halfThickness / 2 && i < bodies.size(); i++) {
                DynamicBody body = bodies.get(i);
                double safe = obstacle.halfThickness / 2 + body.shape.safeMotion;
                if (motion > needed * safe && Boxes.squaredGap(body.box(), 0, obstacle.box(), 0) <= reach * reach) {
                    needed = motion / safe;
                }
            }
        }
        return needed;
    }
}
