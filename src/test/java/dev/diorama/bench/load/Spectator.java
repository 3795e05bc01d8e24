package dev.diorama.bench.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.diorama.web.Answer;
import dev.diorama.web.BinaryPicture;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.joml.Matrix4d;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A viewer that acknowledges each frame at once, and notes what came when. */
final class Spectator implements WebSocket.Listener, AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().executor(Runnable::run).build();
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    enum Habit {
        READS,
        /** Also keeps its frames, for {@link #checkAgainstDrawList}. */
        KEEPS,
        /** Takes nothing off its socket. */
        STALLS
    }

    record Arrival(long nanos, long revision, int bytes, int moves) {}

    private final Stage stage;
    private final Sight sight;
    private final Habit habit;
    private final WebSocket socket;
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();
    private final List<ByteBuffer> kept = new ArrayList<>();
    private List<Arrival> arrivals = new ArrayList<>();
    private CompletableFuture<WebSocket> sent;
    private volatile long revision;
    private volatile String failure;

    Spectator(Stage stage, Sight sight, Habit habit) {
        this.stage = stage;
        this.sight = sight;
        this.habit = habit;
        socket = HTTP.newWebSocketBuilder().buildAsync(stage.stream(), this).join();
        synchronized (this) {
            sent = socket.sendText(sight.message(), true);
        }
        if (habit != Habit.STALLS) {
            arrivalsUpTo(1);
        }
    }

    /** Waits for a revision, and hands over the frames that have come since the last call. */
    List<Arrival> arrivalsUpTo(long wanted) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(PATIENCE)
                .until(() -> revision >= wanted || failure != null);
        assertThat(failure).isNull();
        synchronized (this) {
            List<Arrival> taken = arrivals;
            arrivals = new ArrayList<>();
            return taken;
        }
    }

    /** Decodes every frame that came, and holds the outcome against the server's own list. */
    synchronized void checkAgainstDrawList() {
        BinaryPicture picture = new BinaryPicture();
        kept.forEach(picture::apply);
        Map<String, Matrix4d> held = picture.matrices();
        JsonNode items = JsonMapper.shared()
                .readTree(stage.get("/draw-list" + sight.query()))
                .get("items");
        assertThat(held.size()).isPositive().isEqualTo(items.size());
        for (JsonNode item : items) {
            assertThat(held.get(item.get("key").asString()).get(new double[16]))
                    .containsExactly(Answer.numbers(item.get("world")), within(1e-3));
        }
    }

    @Override
    public void onOpen(WebSocket opened) {
        if (habit != Habit.STALLS) {
            opened.request(Long.MAX_VALUE);
        }
    }

    @Override
    public synchronized CompletionStage<?> onBinary(WebSocket from, ByteBuffer piece, boolean isLast) {
        byte[] bytes = new byte[piece.remaining()];
        piece.get(bytes);
        message.writeBytes(bytes);
        if (isLast) {
            ByteBuffer frame = ByteBuffer.wrap(message.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
            message.reset();
            arrivals.add(new Arrival(System.nanoTime(), (long) frame.getDouble(16), frame.limit(), frame.getInt(76)));
            if (habit == Habit.KEEPS) {
                kept.add(frame);
            }
            revision = (long) frame.getDouble(16);
            sent = sent.thenCompose(
                    idle -> idle.sendText("{\"type\":\"ack\",\"frame\":" + frame.getInt(8) + "}", true));
        }
        return null;
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean isLast) {
        failure = text.toString();
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        failure = "Closed: " + reason;
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        failure = error.toString();
    }

    @Override
    public void close() {
        socket.abort();
    }
}
