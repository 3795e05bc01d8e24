package dev.diorama.web.connection;

import dev.diorama.guard.Caller;
import java.util.concurrent.TimeUnit;

/** The client of one request. */
final class HttpCaller implements Caller, AutoCloseable {
    /** A client that closes its sending half and still listens, as {@code nc} does, looks like one that has left. */
    private static final long FIRST_CHECK_AFTER = TimeUnit.MILLISECONDS.toNanos(500);

    private static final long BETWEEN_CHECKS = TimeUnit.MILLISECONDS.toNanos(10);

    private final ClientSocket socket;
    private volatile long nextCheck = System.nanoTime() + FIRST_CHECK_AFTER;
    private volatile boolean left;

    HttpCaller(ClientSocket socket) {
        this.socket = socket;
    }

    @Override
    public boolean hasLeft() {
        if (!left && System.nanoTime() - nextCheck > 0) {
            check();
        }
        return left;
    }

    private synchronized void check() {
        left = left || socket.hasClosed();
        nextCheck = System.nanoTime() + BETWEEN_CHECKS;
    }

    /** The request has ended, and the socket is the next one's. Nobody waits for work that still goes on. */
    @Override
    public synchronized void close() {
        left = true;
    }
}
