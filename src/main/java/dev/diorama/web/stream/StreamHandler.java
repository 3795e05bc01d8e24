package dev.diorama.web.stream;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.service.Navigation;
import dev.diorama.service.Scenes;
import dev.diorama.service.Watchers;
import dev.diorama.service.access.Permit;
import dev.diorama.service.request.Write;
import dev.diorama.service.runtime.Admission;
import dev.diorama.service.runtime.Meters;
import dev.diorama.service.runtime.Settings;
import dev.diorama.service.runtime.UploadPlaces;
import dev.diorama.web.access.Access;
import dev.diorama.web.wire.body.JsonInput;
import jakarta.annotation.PreDestroy;
import jakarta.websocket.Session;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.socket.BinaryMessage;
import org.springframework.web.socket.CloseStatus;
import org.springframework.web.socket.PongMessage;
import org.springframework.web.socket.SubProtocolCapable;
import org.springframework.web.socket.TextMessage;
import org.springframework.web.socket.WebSocketSession;
import org.springframework.web.socket.adapter.NativeWebSocketSession;
import org.springframework.web.socket.handler.AbstractWebSocketHandler;

/** Gives each connection its receiver and its sender. */
@Component
class StreamHandler extends AbstractWebSocketHandler implements SubProtocolCapable {
    /** How many pings a client may leave unanswered. */
    private static final int PINGS = 10;

    private record Connection(
            Receiver receiver,
            Sender sender,
            Permit permit,
            Runnable stopWatching,
            Runnable stopGuarding,
            AtomicInteger unanswered) {}

    private final Map<String, Connection> connections = new ConcurrentHashMap<>();
    private final StreamThreads threads = StreamThreads.start();
    private final Scenes scenes;
    private final Navigation navigation;
    private final Watchers watchers;
    private final JsonInput json;
    private final Limits limits;
    private final Meters meters;
    private final UploadPlaces places;
    private final Admission admission;
    private final Duration betweenPings;

    StreamHandler(
            Scenes scenes,
            Navigation navigation,
            Watchers watchers,
            JsonInput json,
            Limits limits,
            Meters meters,
            UploadPlaces places,
            Admission admission,
            Settings settings) {
        this.scenes = scenes;
        this.navigation = navigation;
        this.watchers = watchers;
        this.json = json;
        this.limits = limits;
        this.meters = meters;
        meters.countViewers(connections::size);
        this.places = places;
        this.admission = admission;
        this.betweenPings = settings.limits().silence().dividedBy(PINGS);
        if (betweenPings.toMillis() < 1) {
            throw Refusal.invalid("diorama.limits.silence must be 10ms or more.");
        }
        threads.after(betweenPings, this::pingAll);
    }

    int viewers() {
        return connections.size();
    }

    @PreDestroy
    void stop() {
        threads.stop();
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
        Permit permit = Access.permitOf(session.getPrincipal());
        Sender sender = new Sender(
                threads,
                requireNonNull(((NativeWebSocketSession) session).getNativeSession(Session.class)),
                new ViewerState(
                        scenes, request.scene(), permit, meters, new NavmeshOverlay(navigation, threads.blocking())),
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
                                limits,
                                places,
                                admission),
                        sender,
                        permit,
                        watchers.watch(request.scene(), sender::sceneChanged),
                        permit.whenEnded(request.scene(), sender::closeAsForbidden),
                        new AtomicInteger()));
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

    @Override
    protected void handlePongMessage(WebSocketSession session, PongMessage message) {
        heardFrom(session);
    }

    private void receive(WebSocketSession session, byte[] piece, boolean isLast) {
        Connection connection = heardFrom(session);
        if (connection != null) {
            try (Permit.Binding binding = connection.permit().bind()) {
                connection.receiver().receive(piece, isLast);
            }
        }
    }

    private @Nullable Connection heardFrom(WebSocketSession session) {
        Connection connection = connections.get(session.getId());
        if (connection != null) {
            connection.unanswered().set(0);
        }
        return connection;
    }

    /** Keeps proxies from closing a quiet stream, and frees the place of a client that vanished without a word. */
    private void pingAll() {
        threads.after(betweenPings, this::pingAll);
        for (Connection connection : connections.values()) {
            if (connection.unanswered().getAndIncrement() == PINGS) {
                connection.sender().closeAsSilent();
            } else {
                connection.sender().ping();
            }
        }
    }

    @Override
    public void afterConnectionClosed(WebSocketSession session, CloseStatus status) {
        Connection connection = connections.remove(session.getId());
        if (connection != null) {
            connection.stopWatching().run();
            connection.stopGuarding().run();
            connection.receiver().close();
            connection.sender().close();
        }
    }
}
