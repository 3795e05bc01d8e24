package dev.diorama.service;

import static dev.diorama.scene.SceneGraph.NONE;

import dev.diorama.edit.Edit;
import dev.diorama.edit.SceneEditor;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A scene in memory, with the lock that admits one writer or any number of readers. */
final class OpenScene {
    final SceneGraph graph;
    /** Fair, so that a flood of writes starves no viewer, and a crowd of viewers no write. */
    private final ReadWriteLock lock = new ReentrantReadWriteLock(true);

    private boolean closed;

    OpenScene(SceneGraph graph) {
        this.graph = graph;
    }

    Lock readLock() {
        return lock.readLock();
    }

    Lock writeLock() {
        return lock.writeLock();
    }

    /** False until the first commit, and after deletion. */
    boolean exists() {
        return !closed && graph.revision() > 0;
    }

    boolean isClosed() {
        return closed;
    }

    void close() {
        closed = true;
    }

    void checkPrecondition(Write write) {
        Long seen = write.ifNotAfter();
        if (seen == null) {
            return;
        }
        String subject = write.node() == null ? "The scene" : "Node " + Refusal.quote(write.node());
        int node = write.node() == null ? NONE : graph.find(write.node());
        if (!exists() || (write.node() != null && node == NONE)) {
            throw new Refusal(Refusal.Kind.STALE, subject + " does not exist, so If-Match cannot hold.");
        }
        long written = node == NONE ? graph.revision() : graph.writtenAt(node);
        if (written > seen) {
            throw new Refusal(
                    Refusal.Kind.STALE,
                    subject + " was written at revision " + written + ", after the " + seen + " in If-Match.");
        }
    }

    /** Commits all of the edit, or nothing of it. */
    Edit.Outcome apply(Edit edit, SceneEditor editor, long revision) {
        boolean committed = false;
        try {
            Edit.Outcome outcome = edit.applyTo(editor);
            graph.commit(revision);
            committed = true;
            return outcome;
        } finally {
            if (!committed) {
                graph.rollback();
            }
        }
    }
}
