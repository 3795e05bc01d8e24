package dev.diorama.web.events;

import dev.diorama.guard.Account;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.query.Pending;
import dev.diorama.query.QueryLimits;
import dev.diorama.query.Scope;
import dev.diorama.query.Zones;
import dev.diorama.scene.ChangeFeed;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Zone;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks at one scene's zones that wait to be judged, oldest first. They are taken while the scene is locked, which puts
 * them in order, and judged later, so that no writer waits for a triangle test.
 */
final class ZoneLooks {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneLooks.class);

    /** If the judging falls further behind than this, commits are passed over. */
    private static final int MOST_WAITING = 1024;

    private static final long MOST_BYTES = Budget.HEAP.limit() / 8;

    record Look(long revision, double time, Pending<SortedMap<String, List<String>>> occupants, long bytes) {}

    private final Deque<Look> waiting = new ArrayDeque<>();
    private final QueryLimits limits;
    private final Account memory = Account.held();
    private ChangeFeed.Cursor seen = ChangeFeed.Cursor.START;
    private long lookedAt;
    private boolean hadZones;

    ZoneLooks(QueryLimits limits) {
        this.limits = limits;
    }

    /** Whether the zones' occupants can change with no write. */
    static boolean areMoving(SceneGraph graph) {
        return !graph.spatial().nodesWith(Zone.TYPE).isEmpty() && graph.clock().speed() != 0 && graph.isAnimated();
    }

    /** Takes a look, unless it could show nothing new. The caller holds the scene's lock. */
    synchronized void take(SceneGraph graph, double time) {
        boolean hasZones = !graph.spatial().nodesWith(Zone.TYPE).isEmpty();
        if (isFull()) {
            return;
        }
        if ((!hasZones && !hadZones)
                || (!areMoving(graph) && !Zones.mayDiffer(graph, graph.changes().since(seen)))) {
            seen = graph.changes().now();
            return;
        }
        try (Reservation scratch = Memory.open()) {
            waiting.add(new Look(
                    graph.revision(), time, Zones.start(new Scope(graph, time, true, limits)), scratch.peak()));
            memory.set(memory.bytes() + scratch.peak());
            lookedAt = graph.revision();
            seen = graph.changes().now();
            hadZones = hasZones;
        } catch (Refusal refusal) {
            LOG.debug("Zones are not judged at revision {}: {}", graph.revision(), refusal.detail());
        }
    }

    /** The revision of the last look; 0 before the first. */
    synchronized long lastRevision() {
        return lookedAt;
    }

    synchronized boolean isFull() {
        return waiting.size() >= MOST_WAITING || memory.bytes() > MOST_BYTES;
    }

    /** Removes the oldest look, if it is of this revision or an earlier one. */
    synchronized @Nullable Look next(long upTo) {
        if (waiting.isEmpty() || waiting.element().revision() > upTo) {
            return null;
        }
        memory.set(memory.bytes() - waiting.element().bytes());
        return waiting.remove();
    }

    void end() {
        memory.release();
    }
}
