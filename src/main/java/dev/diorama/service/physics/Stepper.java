package dev.diorama.service.physics;

import static java.util.Objects.requireNonNull;

import dev.diorama.edit.Edit;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.physics.RunningWorld;
import dev.diorama.physics.capture.PhysicsLimits;
import dev.diorama.physics.capture.Regions;
import dev.diorama.physics.world.Motion;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.Scenes;
import dev.diorama.service.Watchers;
import dev.diorama.service.request.Read;
import dev.diorama.service.request.Write;
import dev.diorama.store.physics.UnsettledScenes;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Steps one scene, on a thread of its own, until its bodies have rested for a while or this instance must let it go. */
final class Stepper implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Stepper.class);
    private static final long TICK_NANOS = 1_000_000_000 / 60;

    /** A world at rest is kept so long, since the next write must find the obstacles where they were to push with them. */
    private static final long LINGER_NANOS = TimeUnit.MINUTES.toNanos(10);

    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** What all steppers share. {@code cores} has a permit for each that may compute at once. */
    record Context(
            Scenes scenes,
            Watchers watchers,
            UnsettledScenes unsettled,
            PhysicsLimits limits,
            Semaphore cores,
            Consumer<PhysicsNews> news) {}

    /** {@code state} is null if the scene's physics is not running. */
    private record Reading(long revision, RunningWorld.@Nullable SceneState state) {}

    private final String scene;
    private final Context context;
    private final Semaphore written = new Semaphore(0);
    private volatile long leasedUntilNanos;
    private volatile boolean isDismissed;
    private volatile boolean isIdle;
    private @Nullable RunningWorld world;
    private long revision;
    private String lastFailure = "";

    Stepper(String scene, Context context) {
        this.scene = scene;
        this.context = context;
    }

    /** For a lease that was asked for at this time. Without a newer one it ends by itself. */
    void leasedAt(long nanos) {
        leasedUntilNanos = nanos + UnsettledScenes.LEASE.toNanos();
    }

    boolean isIdle() {
        return isIdle && !isDismissed;
    }

    void dismiss() {
        isDismissed = true;
        wake();
    }

    void wake() {
        if (written.availablePermits() == 0) {
            written.release();
        }
    }

    @Override
    public void run() {
        Runnable stopWatching = context.watchers().watch(scene, this::wake);
        try {
            boolean goesOn = true;
            while (goesOn && mayStep()) {
                goesOn = round();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stopWatching.run();
            dropWorld();
        }
    }

    private boolean mayStep() {
        return !isDismissed && (!context.unsettled().needsLeases() || System.nanoTime() - leasedUntilNanos < 0);
    }

    /** Returns whether there is more to do. */
    private boolean round() throws InterruptedException {
        long start = System.nanoTime();
        written.drainPermits();
        try (Reservation unused = Memory.open()) {
            Reading reading = context.scenes()
                    .readIfPresent(Read.asAnnounced(scene), this::read)
                    .orElse(null);
            if (reading == null) {
                return false;
            }
            if (reading.state() == null) {
                // If a write has come since, the scene is still listed and gets another stepper.
                context.unsettled().settle(scene, reading.revision());
                return false;
            }
            isIdle = tick(reading.state());
            lastFailure = "";
        } catch (Refusal refusal) {
            return failed(refusal);
        }
        TimeUnit.NANOSECONDS.sleep(start + TICK_NANOS - System.nanoTime());
        return !isIdle || awaitWrite();
    }

    private Reading read(SceneGraph graph, double time) {
        revision = graph.revision();
        if (!graph.display().physics().running()) {
            return new Reading(revision, null);
        }
        if (world == null) {
            world = new RunningWorld(this::readNewest, time, context.limits());
        }
        return new Reading(revision, world.read(graph, time));
    }

    private <T> T readNewest(Regions regions, Function<SceneGraph, T> reader) {
        return context.scenes().read(Read.asAnnounced(scene), (graph, time) -> reader.apply(graph));
    }

    private boolean tick(RunningWorld.SceneState state) throws InterruptedException {
        RunningWorld running = requireNonNull(world);
        RunningWorld.Tick tick;
        // Loading may wait seconds for a mesh to be cut up, which must not hold up other scenes.
        List<String> faults = running.sync(state);
        context.cores().acquire();
        try {
            tick = running.tick(state);
        } finally {
            context.cores().release();
        }
        if (!tick.motions().isEmpty() && mayStep()) {
            revision = context.scenes()
                    .write(Write.to(scene).durable(false), Edit.of(editor -> write(tick.motions(), editor.graph())))
                    .revision();
            running.wrote(revision);
        }
        if (!tick.contacts().isEmpty() || !faults.isEmpty()) {
            context.news().accept(new PhysicsNews(scene, revision, tick.contacts(), faults));
        }
        return tick.isIdle() && running.isLevelWith(revision);
    }

    /** Once a pause has been answered, nothing moves. */
    private static void write(List<Motion> motions, SceneGraph graph) {
        if (!graph.display().physics().running() || graph.clock().speed() <= 0) {
            throw Refusal.conflict("The scene has been paused.");
        }
        RunningWorld.write(motions, graph);
    }

    /** The world is made anew from the scene. What the scene itself causes is told once, and tried again after a write. */
    private boolean failed(Refusal refusal) throws InterruptedException {
        dropWorld();
        boolean isScenesFault = refusal.kind() == Refusal.Kind.INVALID || refusal.kind() == Refusal.Kind.TOO_LARGE;
        if (isScenesFault && !refusal.detail().equals(lastFailure)) {
            LOG.warn("The physics of scene {} has stopped: {}", Refusal.quote(scene), refusal.detail());
            context.news().accept(new PhysicsNews(scene, revision, List.of(), List.of(refusal.detail())));
        }
        lastFailure = refusal.detail();
        if (refusal.kind() != Refusal.Kind.CONFLICT) {
            TimeUnit.NANOSECONDS.sleep(RETRY_NANOS);
        }
        isIdle = isScenesFault;
        return !isScenesFault || awaitWrite();
    }

    /** A lull in a stream of writes is no reason to write to the store, so it waits a little first. */
    private boolean awaitWrite() throws InterruptedException {
        if (written.tryAcquire(RETRY_NANOS, TimeUnit.NANOSECONDS)) {
            return true;
        }
        if (!context.unsettled().settle(scene, revision)) {
            return true;
        }
        return written.tryAcquire(LINGER_NANOS, TimeUnit.NANOSECONDS);
    }

    private void dropWorld() {
        if (world != null) {
            world.close();
        }
        world = null;
    }
}
