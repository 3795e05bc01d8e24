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
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.change.ChangeFeed;
import dev.diorama.scene.component.Zone;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The queue of a scene's zone checks. Candidates are found by AABB while the scene is locked, which orders the checks.
 * Their triangles are tested later, so that no writer waits for that.
 */
final class ZoneChecks {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneChecks.class);

    /** If the evaluation falls further behind than this, commits are passed over. */
    private static final int MOST_WAITING = 1024;

    private static final long MOST_BYTES = Budget.HEAP.limit() / 8;

    record Check(long revision, double time, Pending<SortedMap<String, List<String>>> occupants, long bytes) {}

    private final Deque<Check> waiting = new ArrayDeque<>();
    private final QueryLimits limits;
    private final Account memory = Account.held();
    private ChangeFeed.Cursor seen = ChangeFeed.Cursor.START;
    private long checkedAt;
    private boolean hadZones;

    ZoneChecks(QueryLimits limits) {
        this.limits = limits;
    }

    /** Whether the zones' occupants can change with no write. */
    static boolean areMoving(SceneGraph graph) {
        return !graph.spatial().nodesWith(Zone.TYPE).isEmpty() && graph.clock().speed() != 0 && graph.isAnimated();
    }

    /** Takes a check, unless it could show nothing new. The caller holds the scene's lock. */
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
            waiting.add(new Check(
                    graph.revision(),
                    time,
                    Zones.start(new Scope(graph, time, Selection.COLLIDING, true, limits)),
                    scratch.peak()));
            memory.set(memory.bytes() + scratch.peak());
            checkedAt = graph.revision();
            seen = graph.changes().now();
            hadZones = hasZones;
        } catch (Refusal refusal) {
            LOG.debug("Zones are not checked at revision {}: {}", graph.revision(), refusal.detail());
        }
    }

    /** The revision of the last check; 0 before the first. */
    synchronized long lastRevision() {
        return checkedAt;
    }

    synchronized boolean isFull() {
        return waiting.size() >= MOST_WAITING || memory.bytes() > MOST_BYTES;
    }

    /** Removes the oldest check, if it is of this revision or an earlier one. */
    synchronized @Nullable Check next(long upTo) {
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
