package dev.diorama.web.events;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.access.Permit;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One open answer. It writes only what the network takes at once, so no thread waits for it. One that falls too far
 * behind is closed, and can resume by its last event's id.
 */
final class Listener implements WriteListener, AsyncListener {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final int MOST_WAITING_BYTES = 1 << 20;
    private static final int BYTES_AT_ONCE = 1 << 13;

    private final Queue<byte[]> waiting = new ArrayDeque<>();
    private final Consumer<Listener> whenClosed;
    private final Permit permit = Permit.current();
    private Runnable stopGuarding = () -> {};
    private boolean closed;
    private @Nullable AsyncContext context;
    private @Nullable ServletOutputStream out;

    /** What is being written does not count as waiting, so that one large batch does not end a listener that keeps up. */
    private ByteBuffer current = ByteBuffer.allocate(0);

    private long waitingBytes;
    private boolean writable;
    private boolean unflushed;

    /** {@code whenClosed} runs once, on any thread, and must not wait. */
    Listener(Consumer<Listener> whenClosed) {
        this.whenClosed = whenClosed;
    }

    /** Takes the request over. What was sent before this is written first. */
    void start(String scene, HttpServletRequest request) throws IOException {
        AsyncContext started = request.startAsync();
        started.setTimeout(0);
        started.addListener(this);
        ServletOutputStream stream = started.getResponse().getOutputStream();
        synchronized (this) {
            context = started;
            out = stream;
            stopGuarding = permit.whenEnded(scene, this::close);
        }
        stream.setWriteListener(this);
    }

    /** Closes the listener unless its token opens the scene that now has this name. */
    void closeUnlessPermitted(String scene, SceneGraph graph) {
        try {
            permit.confirm(scene, graph);
        } catch (Refusal refusal) {
            close();
        }
    }

    void send(byte[] events) {
        if (events.length > 0 && !take(events)) {
            close();
        }
    }

    /** The container's own locks are taken outside this object's, since its callbacks come with them held. */
    void close() {
        AsyncContext open = release();
        try {
            if (open != null) {
                open.complete();
            }
        } catch (IllegalStateException e) {
            LOG.debug("A listener was gone before it could be closed", e);
        }
    }

    @Override
    public void onWritePossible() {
        if (!resume()) {
            close();
        }
    }

    private synchronized @Nullable AsyncContext release() {
        if (!closed) {
            closed = true;
            whenClosed.accept(this);
        }
        stopGuarding.run();
        AsyncContext open = context;
        context = null;
        out = null;
        waiting.clear();
        return open;
    }

    private synchronized boolean resume() {
        writable = true;
        return !closed && write();
    }

    /** False if the listener is too far behind, or gone. */
    private synchronized boolean take(byte[] events) {
        if (closed || waitingBytes > MOST_WAITING_BYTES) {
            return false;
        }
        if (current.hasRemaining()) {
            waiting.add(events);
            waitingBytes += events.length;
        } else {
            current = ByteBuffer.wrap(events);
        }
        return write();
    }

    private boolean write() {
        try {
            while (writable && out != null && (current.hasRemaining() || unflushed) && out.isReady()) {
                unflushed = current.hasRemaining();
                if (unflushed) {
                    writePiece(out);
                } else {
                    out.flush();
                }
            }
            return true;
        } catch (IOException | IllegalStateException e) {
            return false;
        }
    }

    private void writePiece(ServletOutputStream to) throws IOException {
        byte[] piece = new byte[Math.min(current.remaining(), BYTES_AT_ONCE)];
        current.get(piece);
        if (!current.hasRemaining() && !waiting.isEmpty()) {
            current = ByteBuffer.wrap(waiting.remove());
            waitingBytes -= current.remaining();
        }
        to.write(piece);
    }

    @Override
    public void onError(Throwable failure) {
        close();
    }

    @Override
    public void onError(AsyncEvent event) {
        close();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        close();
    }

    @Override
    public void onComplete(AsyncEvent event) {
        release();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
}
