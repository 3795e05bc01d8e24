package dev.diorama.web.events;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.query.QueryLimits;
import dev.diorama.scene.ControlTable;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.History;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import dev.diorama.store.Revision;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells one scene's listeners what has happened to it, in order. It exists only while someone listens. */
final class Feed {
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);

    /** How far back changes are made up for. */
    private static final int MOST_MISSED_CHANGES = 5000;

    private static final int MOST_WAITING_PRESSES = 1024;

    private static final long NANOS_PER_TICK = 1_000_000_000 / 30;

    private record Newest(SceneGraph graph, long revision, boolean zonesMove, List<ControlTable.Setting> settings) {}

    private final String scene;
    private final Scenes scenes;
    private final History history;
    private final ScheduledExecutorService timer;
    private final Executor steps;
    private final Set<Listener> listeners = ConcurrentHashMap.newKeySet();
    private final BlockingQueue<byte[]> presses = new LinkedBlockingQueue<>(MOST_WAITING_PRESSES);
    private final AtomicBoolean due = new AtomicBoolean();
    private final AtomicBoolean tickDue = new AtomicBoolean();
    private final ZoneChecks checks;
    private final Occupants occupants = new Occupants();

    /** The newest revision that the listeners know of; 0 before the first. */
    private long told;

    private boolean exists;

    Feed(
            String scene,
            Scenes scenes,
            History history,
            ScheduledExecutorService timer,
            Executor steps,
            QueryLimits limits) {
        this.checks = new ZoneChecks(limits);
        this.scene = scene;
        this.scenes = scenes;
        this.history = history;
        this.timer = timer;
        this.steps = steps;
    }

    /** The listener hears of all that follows {@code lastSeen}, or else of all that follows this call. */
    synchronized void join(Listener listener, @Nullable Long lastSeen) {
        advance(Read.now(scene));
        EventText text = new EventText().opening(lastSeen != null ? lastSeen : told);
        if (lastSeen != null) {
            scenes.readIfPresent(
                            Read.asAnnounced(scene),
                            (graph, time) -> graph.controls().settingsAfter(lastSeen))
                    .ifPresent(text::interleave);
            revisions(lastSeen, told).forEach(text::change);
        }
        occupants.describe(told, text);
        listener.send(text.toBytes());
        listeners.add(listener);
        // Starts the ticks, if the zones move.
        wake();
    }

    /** Notes how a commit has left the zones. The caller holds the scene's lock. */
    void committed(SceneGraph graph, Instant now) {
        checks.take(graph, graph.clock().timeAt(now));
    }

    void leave(Listener listener) {
        listeners.remove(listener);
    }

    void send(byte[] events) {
        listeners.forEach(listener -> listener.send(events));
    }

    /** It comes after the values that were set before it, which a program may be about to act on. */
    void sendPress(byte[] event) {
        if (presses.offer(event)) {
            wake();
        } else {
            send(event);
        }
    }

    void close() {
        listeners.forEach(Listener::close);
    }

    /** After the last listener has left. */
    void end() {
        checks.end();
    }

    /** Only passes the word on, so the writer may call it. */
    void wake() {
        if (!due.getAndSet(true)) {
            steps.execute(this::step);
        }
    }

    private synchronized void step() {
        due.set(false);
        List<byte[]> pressed = new ArrayList<>();
        presses.drainTo(pressed);
        try {
            Memory.inScratch(() -> advance(Read.asAnnounced(scene)));
        } catch (Refusal refusal) {
            LOG.debug("Events wait for the next heartbeat: {}", refusal.detail());
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("A scene's events failed, and its listeners are closed", e);
            close();
        }
        pressed.forEach(this::send);
    }

    private void advance(Read read) {
        long checkedAt = checks.lastRevision();
        Optional<Newest> newest = scenes.readIfPresent(read, (graph, time) -> {
            checks.take(graph, time);
            return new Newest(
                    graph,
                    graph.revision(),
                    ZoneChecks.areMoving(graph),
                    graph.controls().settingsAfter(told));
        });
        if (checks.isFull()) {
            // The newest state may have found no room.
            wake();
        }
        EventText text = new EventText();
        if (newest.isPresent()) {
            listeners.forEach(listener ->
                    listener.closeUnlessPermitted(scene, newest.get().graph()));
            long revision = newest.get().revision();
            List<Revision> changes = listeners.isEmpty() ? List.of() : revisions(told, revision);
            if (exists && !changes.isEmpty() && changes.get(0).previous() == 0) {
                // It was deleted and made anew since the last step.
                tellGone(changes.get(0).number() - 1, text);
            }
            text.interleave(newest.get().settings());
            tell(changes, revision, text);
            told = revision;
            if (newest.get().zonesMove() && !listeners.isEmpty()) {
                tickLater();
            }
        } else {
            tellGone(checkedAt, text);
        }
        exists = newest.isPresent();
        send(text.toBytes());
    }

    /** Checks up to the revision {@code upTo} are of the scene that is gone. */
    private void tellGone(long upTo, EventText text) {
        tell(List.of(), upTo, text);
        occupants.leaveAll(told, text);
        if (exists) {
            text.deletion(told);
        }
    }

    /** Who entered or left at a revision comes after its change, and before the next. */
    private void tell(List<Revision> revisions, long upTo, EventText text) {
        Deque<Revision> changes = new ArrayDeque<>(revisions);
        for (ZoneChecks.Check check = checks.next(upTo); check != null; check = checks.next(upTo)) {
            while (!changes.isEmpty() && changes.element().number() <= check.revision()) {
                text.change(changes.remove());
            }
            occupants.evaluate(check, text);
        }
        changes.forEach(text::change);
    }

    /** Only a step that had listeners asks for the next, so the ticks end with the last of them. */
    private void tickLater() {
        if (!tickDue.getAndSet(true)) {
            Future<?> unused = timer.schedule(
                    () -> {
                        tickDue.set(false);
                        wake();
                    },
                    NANOS_PER_TICK - Math.floorMod(System.nanoTime(), NANOS_PER_TICK),
                    TimeUnit.NANOSECONDS);
        }
    }

    /** The kept revisions after one and up to another, oldest first. */
    private List<Revision> revisions(long after, long upTo) {
        if (upTo <= after) {
            return List.of();
        }
        return history.list(scene, upTo, (int) Math.min(upTo - after, MOST_MISSED_CHANGES)).stream()
                .filter(revision -> revision.number() > after)
                .sorted(Comparator.comparingLong(Revision::number))
                .toList();
    }
}
