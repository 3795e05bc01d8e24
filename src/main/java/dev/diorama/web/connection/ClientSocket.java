package dev.diorama.web.connection;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.function.Function;
import org.apache.coyote.AbstractProcessor;
import org.apache.coyote.Request;
import org.apache.tomcat.util.net.NioEndpoint.NioSocketWrapper;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;

/** What Tomcat knows of one connection. Another thread's readings may be a moment old. */
record ClientSocket(
        SocketWrapperBase<?> wrapper, Function<SocketWrapperBase<?>, @Nullable AbstractProcessor> inService) {
    enum Phase {
        /** Between requests, which holds two buffers. */
        IDLE,
        /** A request's head has come in part, which holds more buffers. */
        HEAD,
        /** A request holds a thread. */
        REQUEST,
        /** A WebSocket or an event stream. Those have limits of their own. */
        STREAM
    }

    Phase phase() {
        if (inService.apply(wrapper) != null) {
            return Phase.REQUEST;
        }
        Object parked = wrapper.getCurrentProcessor();
        if (parked == null) {
            return Phase.IDLE;
        }
        return parked instanceof AbstractProcessor processor && !processor.isAsync() ? Phase.HEAD : Phase.STREAM;
    }

    /** Whether nothing happens until the client sends or takes bytes. */
    boolean isWaitingForClient() {
        return ((NioSocketWrapper) wrapper).interestOps() != 0;
    }

    /** Of the present request's body and answer. */
    long bytesMoved() {
        Request request = request();
        return request == null
                ? 0
                : request.getBytesRead() + request.getResponse().getContentWritten();
    }

    /** Rises with each request. */
    long requestStart() {
        Request request = request();
        return request == null ? 0 : request.getStartTimeNanos();
    }

    /** It reads the socket, so it can tell only once the body has been read. A pipelined request stays in the buffer. */
    boolean hasClosed() {
        Request request = request();
        try {
            if (request != null && request.isFinished()) {
                wrapper.isReadyForRead();
            }
            return false;
        } catch (IOException closed) {
            return true;
        }
    }

    /** Unlike a close, this wakes a thread that is blocked on the socket. Tomcat then closes it. */
    void shutDown() {
        SocketChannel channel = ((NioSocketWrapper) wrapper).getSocket().getIOChannel();
        try {
            // Tomcat reuses the holder of a closed channel for another connection.
            if (channel != null && !wrapper.isClosed()) {
                channel.shutdownInput().shutdownOutput();
            }
        } catch (IOException closedMeanwhile) {
            // That is what was wanted.
        }
    }

    private @Nullable Request request() {
        AbstractProcessor processor = inService.apply(wrapper);
        return processor == null ? null : processor.getRequest();
    }
}
