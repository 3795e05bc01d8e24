package dev.diorama.physics.world;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.PhysicsTickListener;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Account;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.physics.bullet.Space;
import dev.diorama.physics.capture.BodySpec;
import dev.diorama.physics.capture.ObstacleCapture;
import dev.diorama.physics.capture.ObstacleSpec;
import dev.diorama.physics.capture.PhysicsLimits;
import dev.diorama.physics.capture.Regions;
import dev.diorama.physics.capture.SceneSource;
import dev.diorama.physics.form.Frame;
import dev.diorama.scene.Posing;
import dev.diorama.scene.SceneGraph;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/**
 * A scene's bodies in Bullet, with the obstacles that lie near them. It reads the scene only in short turns, and steps with
 * no lock. Only the thread that made it may use it, and after a refusal it is good only for closing.
 */
public final class World implements AutoCloseable {
    public static final int STEPS_PER_SECOND = 240;
    public static final double STEP = 1.0 / STEPS_PER_SECOND;

    /** What is animated is read again after so many steps, and glides in between. */
    public static final int STEPS_PER_FRAME = 4;

    private static final int STEPS_OF_SOON = 20;
    private static final int EMPTY_BYTES = 6 << 20;
    private static final Regions NOWHERE = new Regions(List.of());

    private record Surroundings(List<ObstacleSpec> obstacles, Map<DynamicBody, Matrix4dc> frames) {}

    private final SceneSource source;
    private final PhysicsLimits limits;
    private final Runnable checkTime;
    private final double gravity;
    private final PairFilter pairs = new PairFilter();
    private final Space space;
    private final Account memory;
    private final DynamicBodies bodies;
    private final Obstacles obstacles;
    private final TunnellingGuard tunnelling;
    private final Contacts contacts;
    private final List<KinematicMover> anchors = new ArrayList<>();
    private boolean followsContacts;
    private @Nullable Regions regions;

    /** The scene's time that the obstacles are read at. */
    private double time;

    /** The seconds that have been stepped. */
    private double elapsed;

    /** {@code checkTime} runs often, and ends the work by throwing. */
    public World(SceneSource source, Vec3 gravity, double time, PhysicsLimits limits, Runnable checkTime) {
        this.source = source;
        this.time = time;
        this.gravity = gravity.toJoml().length();
        this.limits = limits;
        this.checkTime = checkTime;
        this.space = Space.open(pairs);
        this.memory = Account.held();
        this.bodies = new DynamicBodies(space, pairs, gravity.toJoml(), limits.files(), checkTime);
        this.obstacles = new Obstacles(space, pairs, checkTime);
        this.tunnelling = new TunnellingGuard(space);
        this.contacts = new Contacts(space);
        memory.set(EMPTY_BYTES);
        space.addTickListener(new PhysicsTickListener() {
            @Override
            public void prePhysicsTick(PhysicsSpace stepped, float seconds) {
                obstacles.moving().forEach(obstacle -> obstacle.mover.setVelocities(seconds));
                anchors.forEach(anchor -> anchor.setVelocities(seconds));
            }

            @Override
            public void physicsTick(PhysicsSpace stepped, float seconds) {}
        });
    }

    public double time() {
        return time;
    }

    /**
     * Takes on the scene's bodies as they are at {@link #time}, at first or after a write, and reads the obstacles again.
     *
     * @param faults hears of each node that cannot be a body, and may throw. If it does not, the node stands firm
     */
    public void load(List<BodySpec> specs, Consumer<Refusal> faults) {
        pairs.reset();
        DynamicBodies.Changes changes = bodies.update(specs, faults);
        regions = null;
        anchors.retainAll(bodies.all().stream()
                .map(body -> body.constraint == null ? null : body.constraint.anchor)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet()));
        wakeWithin(changes.disturbed());
        readAll(STEPS_PER_FRAME * STEP, new Regions(changes.carried()), false);
        pairs.check(space);
    }

    /** Around all bodies. Nothing that is stored outside them has any effect yet. */
    public Regions regions() {
        if (regions == null) {
            regions = new Regions(bodies.all().stream().map(body -> body.region).toList());
        }
        return regions;
    }

    /**
     * Makes at most {@link #STEPS_PER_FRAME} steps, while the scene's time goes on to {@code until}.
     *
     * @param isAnimated whether any body or obstacle depends on the time
     */
    public void advance(int steps, double until, boolean isAnimated) {
        double from = time;
        time = until;
        if (isAnimated || obstacles.haveGrown()) {
            readAll(steps * STEP, NOWHERE, isAnimated);
        }
        int substeps = SolverTuning.choose(space, bodies.all(), obstacles.moving(), gravity);
        for (int step = 1; step <= steps * substeps; step++) {
            if (!isStill()) {
                step((float) (STEP / substeps), from + (until - from) * step / (steps * substeps));
            }
        }
        for (DynamicBody body : bodies.all()) {
            if (body.isAwake) {
                body.stayAwakeIfMoved();
            }
        }
        elapsed += steps * STEP;
        long bytes = EMPTY_BYTES + (long) space.countManifolds() * PairFilter.BYTES_PER_PAIR;
        if (bytes > memory.bytes()) {
            memory.grow(bytes - memory.bytes(), "The bodies' contacts");
        } else {
            memory.set(bytes);
        }
    }

    private void step(float seconds, double endTime) {
        checkTime.run();
        pairs.reset();
        // In this mode a moving obstacle wakes only what it touches, and not all that is in its AABB.
        space.useDeterministicDispatch(!obstacles.moving().isEmpty());
        space.step(seconds, obstacles.haveMeshes() ? InternalEdges::smooth : null);
        pairs.check(space);
        if (followsContacts) {
            contacts.follow(endTime, bodies.massUnit());
        }
        obstacles.advance(seconds);
        anchors.forEach(anchor -> anchor.advance(seconds));
        anchors.removeIf(anchor -> !anchor.isMoving());
        boolean anyNearsEnd = false;
        for (DynamicBody body : bodies.all()) {
            body.follow(seconds);
            anyNearsEnd |= body.isAwake && body.nearsRegionsEnd(2);
        }
        if (anyNearsEnd) {
            renewRegions();
        }
        tunnelling.prevent(bodies.all());
    }

    /** Those that would need it soon come along, so that the scene is read seldom. */
    private void renewRegions() {
        List<double[]> entered = new ArrayList<>();
        for (DynamicBody body : bodies.all()) {
            if (body.isAwake && body.nearsRegionsEnd(STEPS_OF_SOON)) {
                body.renewRegion();
                entered.add(body.region);
            }
        }
        regions = null;
        Regions near = new Regions(entered);
        Memory.inScratch(() -> obstacles.update(read(near, false).obstacles(), near, false, elapsed, 0, NOWHERE));
    }

    private void readAll(double seconds, Regions carried, boolean withFrames) {
        Memory.inScratch(() -> {
            Surroundings now = read(regions(), withFrames);
            wakeWithin(obstacles.update(now.obstacles(), regions(), true, elapsed, seconds, carried));
            now.frames().forEach((body, frame) -> {
                body.resolver.setFrame(frame);
                KinematicMover anchor = body.constraint == null ? null : body.constraint.anchor;
                if (anchor != null) {
                    if (!anchor.isMoving()) {
                        anchors.add(anchor);
                    }
                    anchor.aim(Frame.of(frame), seconds);
                    body.wake();
                }
            });
        });
    }

    private Surroundings read(Regions near, boolean withFrames) {
        return source.read(
                near,
                graph -> new Surroundings(
                        ObstacleCapture.within(near, graph, time, bodies::has, bodies.pinned(), limits.queries()),
                        withFrames ? movedFrames(graph) : Map.of()));
    }

    /** Of the bodies whose parents are animated. */
    private Map<DynamicBody, Matrix4dc> movedFrames(SceneGraph graph) {
        Map<DynamicBody, Matrix4dc> frames = new LinkedHashMap<>();
        Posing posing = new Posing(graph, time);
        for (DynamicBody body : bodies.all()) {
            int node = body.owner == null && body.spec.state().frame() != BodySpec.NONE
                    ? graph.find(body.spec.id())
                    : SceneGraph.NONE;
            Matrix4d frame = node == SceneGraph.NONE ? null : posing.world(graph.frameOf(node));
            if (frame != null && !body.resolver.hasFrame(frame) && !Poses.isSingular(frame)) {
                frames.put(body, frame);
            }
        }
        return frames;
    }

    private void wakeWithin(List<double[]> boxes) {
        if (!boxes.isEmpty()) {
            Regions disturbed = new Regions(boxes);
            bodies.all().stream().filter(body -> disturbed.touch(body.box())).forEach(DynamicBody::wake);
        }
    }

    public boolean isAtRest() {
        for (DynamicBody body : bodies.all()) {
            if (body.isAwake) {
                return false;
            }
        }
        return true;
    }

    /** Whether the obstacles rest too, so that a step would change nothing. */
    public boolean isStill() {
        return obstacles.moving().isEmpty() && anchors.isEmpty() && isAtRest();
    }

    public boolean isEmpty() {
        return bodies.all().isEmpty();
    }

    /** Stops, where they are, the bodies that have gained so many metres a second by falling. */
    public void stopFallen(double speed) {
        bodies.all().stream()
                .filter(body -> body.isAwake && body.speedGained() > speed)
                .forEach(DynamicBody::stop);
    }

    /** Has the poses that follow be those under the parents as they first stood, for a scene whose clock has not gone on. */
    public void rewindParents() {
        bodies.all().forEach(body -> body.resolver.setFrame(body.spec.frame()));
    }

    /** What has become of the bodies since the last call. */
    public List<Motion> takeMotions() {
        return bodies.all().stream()
                .map(DynamicBody::resolve)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The pairs of ids that touch now. */
    public List<List<String>> touching() {
        return contacts.touching();
    }

    /** The contacts that have begun since the last call. Before the first call none is looked for. */
    public List<Contact> takeContacts() {
        followsContacts = true;
        return contacts.takeBegun();
    }

    @Override
    public void close() {
        memory.release();
        bodies.close();
        obstacles.close();
        space.close();
    }
}
