package dev.diorama.web.stream;

import dev.diorama.guard.Account;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.service.access.Permit;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.runtime.Meters;
import jakarta.websocket.CloseReason;
import jakarta.websocket.Session;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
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
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final int MOST_DOUBLINGS = 3;
    private static final long NANOS_PER_TICK = 1_000_000_000 / 60;

    private final StreamThreads threads;
    private final Executor steps;
    private final Socket socket;
    private final ViewerState viewer;
    private final FrameFormat format;
    private final Meters meters;
    private final Replies replies = new Replies();
    private final Caller caller;

    /** For the lists and buffers that last from frame to frame. */
    private final Account memory = Account.held();

    private final AtomicInteger wakeUps = new AtomicInteger();
    private final AtomicBoolean stale = new AtomicBoolean();
    private final AtomicBoolean pingDue = new AtomicBoolean();
    private final AtomicBoolean tickDue = new AtomicBoolean();
    private final AtomicBoolean retryDue = new AtomicBoolean();
    private final AtomicBoolean levelDue = new AtomicBoolean();
    private final AtomicReference<@Nullable Watch> newView = new AtomicReference<>();
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong acknowledged = new AtomicLong();

    // Only the steps touch these.
    private @Nullable Watch view;
    private @Nullable String lastComplaint;
    private boolean framesTurn;
    private int retries;

    Sender(StreamThreads threads, Session session, ViewerState viewer, FrameFormat format, Meters meters) {
        this.threads = threads;
        this.steps = threads.steps().of(viewer.scene());
        this.caller = () -> !session.isOpen();
        this.socket = new Socket(session, this::wakeIfWanted);
        this.viewer = viewer;
        this.format = format;
        this.meters = meters;
    }

    void close() {
        memory.release();
    }

    void sceneChanged() {
        stale.set(true);
        wake();
    }

    void setView(Watch changed) {
        newView.set(changed);
        sceneChanged();
    }

    long framesSent() {
        return sent.get();
    }

    void acknowledge(long frame) {
        acknowledged.accumulateAndGet(frame, Math::max);
        wakeIfWanted();
    }

    void written(Receipt receipt) {
        replies.written(receipt);
        wake();
    }

    void refused(Refusal refusal, @Nullable String request) {
        replies.refused(refusal, request);
        wake();
    }

    void ping() {
        pingDue.set(true);
        wake();
    }

    void pong() {
        socket.pong();
    }

    void closeAsSilent() {
        threads.blocking()
                .execute(() -> socket.close(
                        CloseReason.CloseCodes.GOING_AWAY,
                        "The client answers no ping. The setting is diorama.limits.silence."));
    }

    void closeAsForbidden() {
        threads.blocking()
                .execute(() -> socket.close(
                        CloseReason.CloseCodes.VIOLATED_POLICY,
                        "The token has expired or been revoked, or its scene deleted."));
    }

    /** Whoever brings work after this check wakes the stream too. */
    private void wakeIfWanted() {
        if (stale.get() || pingDue.get() || !replies.isEmpty()) {
            wake();
        }
    }

    private void wake() {
        if (wakeUps.getAndIncrement() == 0) {
            steps.execute(this::run);
        }
    }

    private void run() {
        int seen = wakeUps.get();
        try (Caller.Binding binding = caller.bind();
                Permit.Binding permit = viewer.permit.bind();
                Reservation scratch = Memory.open()) {
            scratch.hold(memory);
            step();
            memory.set(viewer.heapBytes() + format.heapBytes());
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("A stream failed, and is closed", e);
            socket.close(CloseReason.CloseCodes.UNEXPECTED_CONDITION, "The server could not make a frame");
        }
        // To the back of the queue, so that a busy stream does not keep a thread from the others.
        if (wakeUps.addAndGet(-seen) > 0) {
            steps.execute(this::run);
        }
    }

    /** Sends one message at most. Frames and replies take turns, so that neither starves the other. */
    private void step() {
        if (!socket.isIdle()) {
            return;
        }
        if (pingDue.getAndSet(false)) {
            socket.ping(threads.blocking());
            return;
        }
        if (framesTurn && sendFrame()) {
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
        Watch changed = newView.getAndSet(null);
        if (changed != null) {
            view = changed;
            lastComplaint = null;
            viewer.unpin();
        }
        try {
            Frame frame = view == null ? null : viewer.next(sent.get() + 1, view);
            boolean wasSent = frame != null && send(frame);
            lastComplaint = null;
            retries = 0;
            if (viewer.isMoving()) {
                tickLater();
            }
            Refusal complaint = viewer.takeComplaint();
            if (complaint != null) {
                refused(complaint, "view");
            }
            lookAgainWhenSimplified();
            return wasSent;
        } catch (Refusal refusal) {
            boolean passing = refusal.kind() == Refusal.Kind.UNAVAILABLE
                    || refusal.kind() == Refusal.Kind.BUSY
                    || refusal.is(Refusal.Reason.SHORT_OF_MEMORY);
            // A view that waits, for its camera or for the store, is tried again and again, and says so once.
            if (!refusal.detail().equals(lastComplaint) && !(passing && retries > 0)) {
                lastComplaint = refusal.detail();
                refused(refusal, "view");
            }
            viewer.oweFrame();
            if (refusal.is(Refusal.Reason.SHORT_OF_MEMORY)) {
                viewer.forget();
            }
            if (passing) {
                retryLater();
            }
            return false;
        }
    }

    /** Only a frame that was made asks for the next, so a client that stops answering, or leaves, stops the work. */
    private void tickLater() {
        if (!tickDue.getAndSet(true)) {
            threads.after(Duration.ofNanos(NANOS_PER_TICK - Math.floorMod(System.nanoTime(), NANOS_PER_TICK)), () -> {
                tickDue.set(false);
                sceneChanged();
            });
        }
    }

    /** Until its levels are made, a mesh is sent in full. */
    @SuppressWarnings("FutureReturnValueIgnored") // Making levels never fails.
    private void lookAgainWhenSimplified() {
        CompletableFuture<?> level = levelDue.get() ? null : viewer.nextLevel();
        if (level != null) {
            levelDue.set(true);
            level.thenRun(() -> {
                levelDue.set(false);
                sceneChanged();
            });
        }
    }

    /** No write need come to say that the store is back, or that memory is free again. */
    private void retryLater() {
        if (!retryDue.getAndSet(true)) {
            threads.after(FIRST_RETRY.multipliedBy(1L << Math.min(retries++, MOST_DOUBLINGS)), () -> {
                retryDue.set(false);
                sceneChanged();
            });
        }
    }

    private boolean send(Frame frame) {
        // Counted first, since the acknowledgement may arrive before the send returns.
        sent.incrementAndGet();
        try {
            meters.frameSent(format.send(frame, socket));
        } catch (Refusal refusal) {
            sent.decrementAndGet();
            viewer.forget();
            throw refusal;
        }
        framesTurn = false;
        return true;
    }
}
