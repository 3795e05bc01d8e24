package dev.diorama.service;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Account;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.guard.WaitLimit;
import dev.diorama.guard.Waits;
import dev.diorama.scene.SceneGraph;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A scene in memory, with the lock that admits one writer or any number of readers. */
final class OpenScene {
    /** A quick disk answers within this, and then a reader need not undo the commit. */
    private static final long PATIENCE_WITH_DISK_MILLIS = 3;

    final String id;
    final WriteQueue queue = new WriteQueue();

    /** Whether the store may hold something else than {@link #graph}. */
    volatile boolean stale = true;
    /** The revision of {@link #graph}, to be read without the lock; 0 if there is none. */
    volatile long revision;

    /** See {@link SceneGraph#isFragmented}. */
    volatile boolean isFragmented;

    /** Whether the physics of {@link #graph} is running, to be read without the lock. */
    volatile boolean runsPhysics;

    volatile long lastUsedMillis;

    /** Null if the scene does not exist, or is not loaded. Guarded by the lock, as {@link #closed} is. */
    @Nullable
    SceneGraph graph;

    /** Set when the scene leaves memory. Whoever still holds this object starts again with a new one. */
    boolean closed;

    /** Fair, so that a flood of writes starves no viewer, and a crowd of viewers no write. */
    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);

    private final WaitLimit waitLimit;

    /** Counts down when the commit that is on its way to the store has its answer. Guarded by the lock; else null. */
    private @Nullable CountDownLatch storing;

    /** Whether the graph holds changes that the store has yet to take. Guarded by the lock. */
    private boolean isAheadOfStore;

    /** That of the graph, which this holds. */
    private @Nullable Account account;

    OpenScene(String id, long nowMillis, WaitLimit waitLimit) {
        this.waitLimit = waitLimit;
        this.id = id;
        this.lastUsedMillis = nowMillis;
    }

    /** Empty if there is no graph here. What the reader takes along stays charged until its reservation ends. */
    <T> Optional<T> reading(Function<SceneGraph, T> reader) {
        Lock shared = lock.readLock();
        lockCommitted(shared);
        try {
            if (graph != null) {
                Reservation reservation = Memory.current();
                reservation.hold(graph.size().account);
                reservation.onClose(graph.size().lease());
            }
            return Optional.ofNullable(graph).map(reader);
        } finally {
            shared.unlock();
        }
    }

    /** For a hint: the graph may hold changes that the store has yet to take, and no commit is undone for it. */
    <T> Optional<T> peeking(Function<SceneGraph, T> reader) {
        waitLimit.await(() -> "a write to scene " + Refusal.quote(id), lock.readLock()::tryLock);
        try {
            return Optional.ofNullable(graph).map(reader);
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Takes the read lock once the graph is as the last commit left it. */
    private void lockCommitted(Lock shared) {
        while (true) {
            waitLimit.await(() -> "a write to scene " + Refusal.quote(id), shared::tryLock);
            if (!isAheadOfStore) {
                return;
            }
            CountDownLatch stored = requireNonNull(storing);
            shared.unlock();
            if (!Waits.atMost(Duration.ofMillis(PATIENCE_WITH_DISK_MILLIS), stored::await)) {
                writing(() -> {});
            }
        }
    }

    /**
     * Lets go of the write lock while the store takes the graph's sealed changes. Whoever needs the scene meanwhile undoes
     * them, so nobody waits for the disk and nobody sees what it may refuse.
     */
    void startStoring() {
        storing = new CountDownLatch(1);
        isAheadOfStore = true;
        holdGraph();
        lock.writeLock().unlock();
    }

    /** Takes the lock back. Returns false if the changes were undone meanwhile. */
    boolean finishStoring() {
        if (lock.isWriteLockedByCurrentThread()) {
            return true;
        }
        lock.writeLock().lock();
        requireNonNull(storing).countDown();
        storing = null;
        boolean intact = isAheadOfStore;
        isAheadOfStore = false;
        return intact;
    }

    /** Needs the lock. */
    boolean isStoring() {
        return storing != null;
    }

    void writing(Runnable work) {
        waitLimit.await(() -> "other work on scene " + Refusal.quote(id), lock.writeLock()::tryLock);
        if (account != null) {
            Memory.current().hold(account);
        }
        runLocked(() -> {
            if (isAheadOfStore) {
                isAheadOfStore = false;
                requireNonNull(graph).writer().rollback();
            }
            work.run();
        });
    }

    /** Never waits. Returns false if anyone uses the scene, or still holds a part of it. */
    boolean ifIdle(Runnable work) {
        if (lock.isWriteLockedByCurrentThread()
                || lock.hasQueuedThreads()
                || !lock.writeLock().tryLock()) {
            return false;
        }
        boolean isIdle = account != null && !account.isShared() && storing == null;
        runLocked(isIdle ? work : () -> {});
        return isIdle;
    }

    private void runLocked(Runnable work) {
        try {
            work.run();
        } finally {
            holdGraph();
            lock.writeLock().unlock();
        }
    }

    private void holdGraph() {
        revision = graph == null ? 0 : graph.revision();
        isFragmented = graph != null && graph.isFragmented();
        runsPhysics = graph != null && graph.display().physics().running();
        Account before = account;
        account = graph == null ? null : graph.size().account;
        if (account != null) {
            account.hold();
        }
        if (before != null) {
            before.release();
        }
    }

    /** Replaces the graph by what the store holds. If that fails the graph may be half changed, and is dropped. */
    void catchUp(UnaryOperator<@Nullable SceneGraph> fromStore, @Nullable Consumer<SceneGraph> afterEachCommit) {
        SceneGraph known = graph;
        if (known != null && afterEachCommit != null) {
            known.writer().followReplay(() -> afterEachCommit.accept(known));
        }
        boolean caughtUp = false;
        // Cleared first, so that word of a write which comes meanwhile is not lost.
        stale = false;
        try {
            graph = null;
            graph = fromStore.apply(known);
            caughtUp = true;
        } finally {
            if (known != null) {
                known.writer().followReplay(null);
            }
            if (!caughtUp) {
                stale = true;
            }
        }
    }
}
