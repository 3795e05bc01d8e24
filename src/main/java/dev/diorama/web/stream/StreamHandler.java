package dev.diorama.web.stream;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Limits;
import dev.diorama.service.Meters;
import dev.diorama.service.Scenes;
import dev.diorama.service.Watchers;
import dev.diorama.service.Write;
import dev.diorama.web.access.Access;
import dev.diorama.web.wire.JsonInput;
import jakarta.annotation.PreDestroy;
import jakarta.websocket.Session;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.socket.BinaryMessage;
import org.springframework.web.socket.CloseStatus;
import org.springframework.web.socket.SubProtocolCapable;
import org.springframework.web.socket.TextMessage;
import org.springframework.web.socket.WebSocketSession;
import org.springframework.web.socket.adapter.NativeWebSocketSession;
import org.springframework.web.socket.handler.AbstractWebSocketHandler;

/** Gives each connection its receiver and its sender. */
@Component
class StreamHandler extends AbstractWebSocketHandler implements SubProtocolCapable {
    private record Connection(Receiver receiver, Runnable stopWatching) {}

    private final Map<String, Connection> connections = new ConcurrentHashMap<>();
    private final ExecutorService pool;
    private final Scenes scenes;
    private final Watchers watchers;
    private final JsonInput json;
    private final Limits limits;
    private final Meters meters;

    StreamHandler(Scenes scenes, Watchers watchers, JsonInput json, Limits limits, Meters meters) {
        this.scenes = scenes;
        this.watchers = watchers;
        this.json = json;
        this.limits = limits;
        this.meters = meters;
        meters.countViewers(connections::size);
        // More threads than cores, since a thread waits while its scene is being written.
        int threads = 2 * Runtime.getRuntime().availableProcessors();
        this.pool = new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new CustomizableThreadFactory("stream-"),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    int viewers() {
        return connections.size();
    }

    @PreDestroy
    void stop() {
        pool.shutdownNow();
    }

    /** A page sends its token as a subprotocol, and its browser then insists that the server choose one. */
    @Override
    public List<String> getSubProtocols() {
        return List.of("diorama");
    }

    @Override
    public boolean supportsPartialMessages() {
        return true;
    }

    @Override
    public void afterConnectionEstablished(WebSocketSession session) {
        StreamRequest request = StreamRequest.of(session);
        Sender sender = new Sender(
                pool,
                requireNonNull(((NativeWebSocketSession) session).getNativeSession(Session.class)),
                new Picture(scenes, request.scene(), meters),
                request.json() ? new JsonFrames() : new BinaryFrames(),
                meters);
        connections.put(
                session.getId(),
                new Connection(
                        new Receiver(
                                Write.to(request.scene()).durable(request.durable()),
                                Access.of(session.getPrincipal()),
                                scenes,
                                sender,
                                json,
                                limits),
                        watchers.watch(request.scene(), sender::sceneChanged)));
    }

    @Override
    protected void handleTextMessage(WebSocketSession session, TextMessage message) {
        receive(session, message.asBytes(), message.isLast());
    }

    @Override
    protected void handleBinaryMessage(WebSocketSession session, BinaryMessage message) {
        ByteBuffer payload = message.getPayload();
        byte[] piece = new byte[payload.remaining()];
        payload.get(piece);
        receive(session, piece, message.isLast());
    }

    private void receive(WebSocketSession session, byte[] piece, boolean isLast) {
        Connection connection = connections.get(session.getId());
        if (connection != null) {
            connection.receiver().receive(piece, isLast);
        }
    }

    @Override
    public void afterConnectionClosed(WebSocketSession session, CloseStatus status) {
        Connection connection = connections.remove(session.getId());
        if (connection != null) {
            connection.stopWatching().run();
        }
    }
}
