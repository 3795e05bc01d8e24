package dev.diorama.web.stream;

import dev.diorama.guard.Refusal;
import dev.diorama.service.Meters;
import dev.diorama.view.ViewRequest;
import jakarta.websocket.CloseReason;
import jakarta.websocket.Session;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides when one client is sent what. Other threads only note that something happened; the work runs on a shared
 * pool, one step at a time. No frame is ever queued: each is made from the newest state when it can be sent.
 */
final class Sender {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);
    private static final int MOST_UNACKNOWLEDGED = 8;

    private final Executor pool;
    private final Socket socket;
    private final Picture picture;
    private final FrameFormat format;
    private final Meters meters;
    private final Replies replies = new Replies();

    private final AtomicInteger wakeUps = new AtomicInteger();
    private final AtomicBoolean stale = new AtomicBoolean();
    private final AtomicReference<@Nullable ViewRequest> newView = new AtomicReference<>();
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong acknowledged = new AtomicLong();

    // Only the steps touch these.
    private @Nullable ViewRequest view;
    private @Nullable String lastComplaint;
    private boolean framesTurn;

    Sender(Executor pool, Session session, Picture picture, FrameFormat format, Meters meters) {
        this.pool = pool;
        this.socket = new Socket(session, this::wake);
        this.picture = picture;
        this.format = format;
        this.meters = meters;
    }

    void sceneChanged() {
        stale.set(true);
        wake();
    }

    void setView(ViewRequest changed) {
        newView.set(changed);
        sceneChanged();
    }

    long framesSent() {
        return sent.get();
    }

    void acknowledge(long frame) {
        acknowledged.accumulateAndGet(frame, Math::max);
        wake();
    }

    void written(long revision) {
        replies.written(revision);
        wake();
    }

    void refused(Refusal refusal, @Nullable String request) {
        replies.refused(refusal, request);
        wake();
    }

    private void wake() {
        if (wakeUps.getAndIncrement() == 0) {
            pool.execute(this::run);
        }
    }

    private void run() {
        int seen = wakeUps.get();
        try {
            step();
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("A stream failed, and is closed", e);
            socket.close(CloseReason.CloseCodes.UNEXPECTED_CONDITION, "The server could not make a frame");
        }
        // To the back of the queue, so that a busy stream does not keep a thread from the others.
        if (wakeUps.addAndGet(-seen) > 0) {
            pool.execute(this::run);
        }
    }

    /** Sends one message at most. Frames and replies take turns, so that neither starves the other. */
    private void step() {
        if (!socket.isIdle() || (framesTurn && sendFrame())) {
            return;
        }
        String reply = replies.next();
        if (reply != null) {
            framesTurn = true;
            socket.send(reply);
        } else {
            sendFrame();
        }
    }

    private boolean sendFrame() {
        if (sent.get() - acknowledged.get() >= MOST_UNACKNOWLEDGED || !stale.getAndSet(false)) {
            return false;
        }
        ViewRequest changed = newView.getAndSet(null);
        if (changed != null) {
            view = changed;
            lastComplaint = null;
            picture.unpin();
        }
        try {
            Frame frame = view == null ? null : picture.next(sent.get() + 1, view);
            lastComplaint = null;
            return frame != null && send(frame);
        } catch (Refusal refusal) {
            // A view that waits for its camera is tried at every change, and says so once.
            if (!refusal.detail().equals(lastComplaint)) {
                lastComplaint = refusal.detail();
                refused(refusal, "view");
            }
            return false;
        }
    }

    private boolean send(Frame frame) {
        // Counted first, since the acknowledgement may arrive before the send returns.
        sent.incrementAndGet();
        try {
            meters.frameSent(format.send(frame, socket));
        } catch (Refusal refusal) {
            sent.decrementAndGet();
            picture.forget();
            throw refusal;
        }
        framesTurn = false;
        return true;
    }
}
