package dev.diorama.web.connection;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.coyote.AbstractProcessor;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Tomcat's HTTP/1.1, with its sockets in reach: the servlet API cannot tell who has left, nor end a blocked transfer. */
public final class WatchedProtocol extends Http11NioProtocol {
    private static final ThreadLocal<@Nullable ClientSocket> OF_THREAD = new ThreadLocal<>();

    /** A socket gives its processor away for as long as a thread serves it. */
    private final Map<SocketWrapperBase<?>, AbstractProcessor> inService = new ConcurrentHashMap<>();

    /** One object, so that two readings of a socket are equal. */
    private final Function<SocketWrapperBase<?>, @Nullable AbstractProcessor> processors = inService::get;

    /** The socket whose request this thread serves; null on another connector, such as the actuator's own. */
    static @Nullable ClientSocket current() {
        return OF_THREAD.get();
    }

    List<ClientSocket> sockets() {
        return getEndpoint().getConnections().stream()
                .map(socket -> new ClientSocket(socket, processors))
                .toList();
    }

    /** Those at work, and one for each task that waits for one. */
    int threadsWanted() {
        return getExecutor() instanceof ThreadPoolExecutor pool ? pool.getSubmittedCount() : 0;
    }

    @Override
    protected Processor createProcessor() {
        return new Http11Processor(this, getAdapter()) {
            @Override
            public SocketState service(SocketWrapperBase<?> socket) throws IOException {
                OF_THREAD.set(new ClientSocket(socket, processors));
                inService.put(socket, this);
                try {
                    return super.service(socket);
                } finally {
                    inService.remove(socket);
                    OF_THREAD.set(null);
                }
            }
        };
    }
}
