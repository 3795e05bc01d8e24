package dev.diorama.web.stream;

import jakarta.websocket.CloseReason;
import jakarta.websocket.SendResult;
import jakarta.websocket.Session;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends one message at a time and never waits for the network, so a client that stops reading holds up no thread. */
final class Socket {
    private static final Logger LOG = LoggerFactory.getLogger(Socket.class);

    private final Session session;
    private final Runnable whenIdle;
    private volatile boolean sending;

    /** A message that was ready while a pong was being sent. */
    private @Nullable Runnable next;

    Socket(Session session, Runnable whenIdle) {
        this.session = session;
        this.whenIdle = whenIdle;
    }

    boolean isIdle() {
        return !sending && session.isOpen();
    }

    void send(String text) {
        start(() -> session.getAsyncRemote().sendText(text, this::sent));
    }

    void send(ByteBuffer bytes) {
        start(() -> session.getAsyncRemote().sendBinary(bytes, this::sent));
    }

    /** The container has no ping but one that blocks, so it runs on {@code mayBlock}. */
    void ping(Executor mayBlock) {
        start(() -> mayBlock.execute(() -> {
            try {
                session.getBasicRemote().sendPing(ByteBuffer.allocate(0));
                becomeIdle();
            } catch (IOException | IllegalStateException e) {
                close(CloseReason.CloseCodes.GOING_AWAY, "A ping could not be sent");
            }
        }));
    }

    /** From any thread, so that it does not wait for the scene. While a message is on its way, that is the answer. */
    void pong() {
        synchronized (this) {
            if (sending) {
                return;
            }
            sending = true;
        }
        run(() -> session.getAsyncRemote().sendText("{\"type\":\"pong\"}", this::sent));
    }

    void close(CloseReason.CloseCode code, String reason) {
        try {
            session.close(new CloseReason(code, reason));
        } catch (IOException e) {
            LOG.debug("A socket was gone before it could be closed", e);
        }
    }

    private void start(Runnable send) {
        synchronized (this) {
            if (sending) {
                next = send;
                return;
            }
            sending = true;
        }
        run(send);
    }

    private void run(Runnable send) {
        try {
            send.run();
        } catch (IllegalStateException e) {
            if (session.isOpen()) {
                throw e;
            }
        }
    }

    private void sent(SendResult result) {
        if (result.isOK()) {
            becomeIdle();
        } else {
            close(CloseReason.CloseCodes.GOING_AWAY, "A message could not be sent");
        }
    }

    private void becomeIdle() {
        Runnable send;
        synchronized (this) {
            send = next;
            next = null;
            sending = send != null;
        }
        if (send == null) {
            whenIdle.run();
        } else {
            run(send);
        }
    }
}
