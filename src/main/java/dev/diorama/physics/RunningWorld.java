package dev.diorama.physics;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.physics.capture.AnimatedSolids;
import dev.diorama.physics.capture.BodyCapture;
import dev.diorama.physics.capture.PhysicsLimits;
import dev.diorama.physics.capture.SceneSource;
import dev.diorama.physics.world.Contact;
import dev.diorama.physics.world.Motion;
import dev.diorama.physics.world.World;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.change.ChangeFeed;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The bodies of a scene whose physics is running. They follow the scene's clock, and take on what others write. It serves one
 * thread, and after a refusal it is good only for closing.
 */
public final class RunningWorld implements AutoCloseable {
    /** Time that cannot be made up for within this is let go, so a slow machine shows slow motion. */
    private static final long LONGEST_TICK_NANOS = 50_000_000;

    /** A clock that is further ahead than this, for each unit of its speed, has been set or has left the steps behind. */
    private static final double MOST_OWED_SECONDS = 0.25;

    /** A body that has gained so many metres a second has fallen off the world, and would never rest. */
    private static final double FALLEN_SPEED = 500;

    /** What a tick needs of the scene. {@code found} is null if the bodies and obstacles are as they were. */
    public record SceneState(
            long revision,
            double time,
            double speed,
            Vec3 gravity,
            boolean isAnimated,
            BodyCapture.@Nullable Result found) {}

    /** With {@code isIdle}, nothing will move before the next write. */
    public record Tick(List<Motion> motions, List<Contact> contacts, boolean isIdle) {}

    private final SceneSource source;
    private final PhysicsLimits limits;
    private final double formTime;
    private @Nullable World world;
    private Vec3 gravity = Vec3.ZERO;
    private Set<String> faults = Set.of();
    private ChangeFeed.Cursor seen = ChangeFeed.Cursor.START;
    private boolean hasAnimatedSolids;

    /** The revision that the world is level with. */
    private long revision;

    /** What is animated within a body is held as it is at {@code formTime}. */
    public RunningWorld(SceneSource source, double formTime, PhysicsLimits limits) {
        this.source = source;
        this.formTime = formTime;
        this.limits = limits;
    }

    /** The caller holds the scene's lock. */
    public SceneState read(SceneGraph graph, double time) {
        Vec3 pull = graph.display().gravity();
        World kept = pull.equals(gravity) ? world : null;
        boolean isWritten = kept == null || graph.revision() != revision;
        if (isWritten) {
            hasAnimatedSolids = AnimatedSolids.areIn(graph);
        }
        // A change set tells only where things are stored, and not where a controller puts them.
        boolean differs = kept == null
                || (isWritten
                        && (!faults.isEmpty()
                                || hasAnimatedSolids
                                || kept.regions().mayDifferAfter(graph.changes().since(seen))));
        seen = graph.changes().now();
        BodyCapture.Result found = differs
                ? new BodyCapture(graph, kept == null ? time : kept.time(), formTime, limits.queries())
                        .all(limits.bodies())
                : null;
        return new SceneState(
                graph.revision(), time, graph.clock().speed(), pull, hasAnimatedSolids && graph.isAnimated(), found);
    }

    /** Takes on what others have written, with no lock. Returns why some nodes do not move, each reason once. */
    public List<String> sync(SceneState state) {
        revision = state.revision();
        if (world == null || !state.gravity().equals(gravity)) {
            close();
            gravity = state.gravity();
            world = new World(source, gravity, state.time(), limits, () -> {});
            List<Contact> unused = world.takeContacts();
        }
        return state.found() == null ? List.of() : load(world, state.found());
    }

    /** Steps up to the time of the state that was last synced. The motions must be written, or else this closed. */
    public Tick tick(SceneState state) {
        requireNonNull(world);
        if (state.speed() <= 0 || world.isEmpty()) {
            return new Tick(List.of(), List.of(), true);
        }
        boolean wasStill = world.isStill() && !state.isAnimated();
        catchUp(world, state);
        world.stopFallen(FALLEN_SPEED);
        return new Tick(
                wasStill ? List.of() : world.takeMotions(),
                world.takeContacts(),
                world.isStill() && !state.isAnimated());
    }

    private List<String> load(World into, BodyCapture.Result found) {
        Set<String> before = faults;
        Set<String> now = new LinkedHashSet<>(found.leftAlone());
        into.load(found.bodies(), fault -> now.add(fault.detail()));
        faults = now;
        return now.stream().filter(fault -> !before.contains(fault)).toList();
    }

    private static void catchUp(World world, SceneState state) {
        double owed = state.time() - world.time();
        // The clock is read to the millisecond, so it may seem a little behind.
        if (owed < -World.STEP || owed > MOST_OWED_SECONDS * Math.max(1, state.speed())) {
            world.advance(World.STEPS_PER_FRAME, state.time(), state.isAnimated());
            return;
        }
        long start = System.nanoTime();
        for (long left = (long) (owed / World.STEP);
                left > 0 && System.nanoTime() - start < LONGEST_TICK_NANOS;
                left -= World.STEPS_PER_FRAME) {
            int steps = (int) Math.min(left, World.STEPS_PER_FRAME);
            world.advance(steps, world.time() + steps * World.STEP, state.isAnimated());
        }
    }

    /** Writes the bodies that nobody else has written since. The next tick takes on the others as they are. */
    public static void write(List<Motion> motions, SceneGraph graph) {
        for (Motion motion : motions) {
            int node = motion.findUnchanged(graph);
            if (node != SceneGraph.NONE) {
                motion.writeTo(graph, node);
            }
        }
    }

    /** The motions were written in this revision. Unless that follows the last, someone else has written too. */
    public void wrote(long written) {
        revision = written == revision + 1 ? written : 0;
    }

    public boolean isLevelWith(long other) {
        return revision == other;
    }

    @Override
    public void close() {
        if (world != null) {
            world.close();
        }
        world = null;
    }
}
