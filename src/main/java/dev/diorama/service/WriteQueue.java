package dev.diorama.service;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Gives a scene one writer at a time, and groups its commits. The writer is whichever caller finds the turn free: it
 * takes along all that queued up while the commit before waited for the disk. No scene needs a thread of its own.
 */
final class WriteQueue {
    private static final int LARGEST_GROUP = 128;
    private static final long LOOK_EVERY_MILLIS = 100;

    private final Lock lock = new ReentrantLock();
    private final Condition turnEnded = lock.newCondition();
    private final Deque<PendingWrite> waiting = new ArrayDeque<>();
    private boolean turnTaken;

    /** Returns when {@code write} has been through {@code committer}, on this thread or another. */
    void submit(PendingWrite write, Consumer<List<PendingWrite>> committer) {
        List<PendingWrite> group = awaitTurn(write, true);
        while (!group.isEmpty()) {
            try {
                committer.accept(group);
            } finally {
                endTurn(group);
            }
            group = awaitTurn(write, false);
        }
    }

    /** The next group to commit, or none if the write is done. */
    private List<PendingWrite> awaitTurn(PendingWrite write, boolean enqueue) {
        lock.lock();
        try {
            if (enqueue) {
                waiting.add(write);
            }
            while (turnTaken && !write.done) {
                if (!awaitEndOfTurn() && write.isAbandoned() && waiting.remove(write)) {
                    throw write.abandonment();
                }
            }
            if (write.done) {
                return List.of();
            }
            turnTaken = true;
            return nextGroup();
        } finally {
            lock.unlock();
        }
    }

    /** Returns false after a while, so that the waiting write can be looked at. */
    @SuppressWarnings("WaitNotInLoop") // Its caller has the loop.
    private boolean awaitEndOfTurn() {
        try {
            return turnEnded.await(LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            // The write may be in the group under way, so its result must still be awaited.
            return false;
        }
    }

    /** A move to or from the trash goes alone. */
    private List<PendingWrite> nextGroup() {
        List<PendingWrite> group = new ArrayList<>(List.of(waiting.remove()));
        while (group.get(0).edit != null && group.size() < LARGEST_GROUP && !waiting.isEmpty()) {
            PendingWrite next = waiting.element();
            if (next.edit == null || next.write.leadsItsGroup()) {
                break;
            }
            group.add(waiting.remove());
        }
        return group;
    }

    private void endTurn(List<PendingWrite> group) {
        lock.lock();
        try {
            group.forEach(write -> write.done = true);
            turnTaken = false;
            turnEnded.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
