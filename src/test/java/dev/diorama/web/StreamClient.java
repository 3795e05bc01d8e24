package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client of a scene's stream. In JSON given as text, a single quote stands for a double one. */
public final class StreamClient implements AutoCloseable {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration SILENCE = Duration.ofMillis(300);

    /** Each a JsonNode or a ByteBuffer. */
    private final BlockingQueue<Object> received = new LinkedBlockingQueue<>();

    private final WebSocket socket;

    private StreamClient(Client server, String path, String... headers) {
        WebSocket.Builder builder = HTTP.newWebSocketBuilder();
        for (int i = 0; i < headers.length; i += 2) {
            builder.header(headers[i], headers[i + 1]);
        }
        URI address = URI.create(server.url("/api/v1" + path).replaceFirst("http", "ws"));
        socket = builder.buildAsync(address, new Listener()).join();
    }

    /** {@code scene} is a path such as {@code /scenes/demo}; {@code headers} are names and values in turn. */
    public static StreamClient json(Client server, String scene, String... headers) {
        return new StreamClient(server, scene + "/stream?format=json", headers);
    }

    public static StreamClient binary(Client server, String scene, String... headers) {
        return new StreamClient(server, scene + "/stream", headers);
    }

    /** Sends a view with these fields. */
    public StreamClient view(String fields) {
        return send("{'type':'view'" + (fields.isEmpty() ? "" : "," + fields) + "}");
    }

    public StreamClient acknowledge(long frame) {
        return send("{'type':'ack','frame':" + frame + "}");
    }

    public StreamClient send(String json) {
        socket.sendText(json.replace('\'', '"'), true).join();
        return this;
    }

    public StreamClient send(byte[] message) {
        socket.sendBinary(ByteBuffer.wrap(message), true).join();
        return this;
    }

    /** The next message, which must be text. */
    public JsonNode next() {
        return take(JsonNode.class);
    }

    /** The next message, which must be a JSON frame. It is acknowledged. */
    public JsonNode nextFrame() {
        JsonNode frame = next();
        assertThat(frame.get("type").asString()).as("the type of %s", frame).isEqualTo("frame");
        acknowledge(frame.get("frame").asLong());
        return frame;
    }

    /** The next message, which must be binary. */
    public ByteBuffer nextBinary() {
        return take(ByteBuffer.class).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** All further messages. The last is a text with the code and reason of the close. */
    public List<Object> untilClosed() {
        List<Object> messages = new ArrayList<>();
        do {
            messages.add(take(Object.class));
        } while (!(messages.get(messages.size() - 1) instanceof String));
        return messages;
    }

    public void expectSilence() {
        assertThat(poll(SILENCE)).as("a message").isNull();
    }

    @Override
    public void close() {
        socket.abort();
    }

    private <T> T take(Class<T> kind) {
        Object message = poll(PATIENCE);
        assertThat(message).as("the next message").isInstanceOf(kind);
        return kind.cast(message);
    }

    private Object poll(Duration wait) {
        try {
            return received.poll(wait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private final class Listener implements WebSocket.Listener {
        private final StringBuilder text = new StringBuilder();
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence piece, boolean isLast) {
            text.append(piece);
            if (isLast) {
                received.add(JsonMapper.shared().readTree(text.toString()));
                text.setLength(0);
            }
            return WebSocket.Listener.super.onText(from, piece, isLast);
        }

        @Override
        public CompletionStage<?> onBinary(WebSocket from, ByteBuffer piece, boolean isLast) {
            byte[] copy = new byte[piece.remaining()];
            piece.get(copy);
            bytes.writeBytes(copy);
            if (isLast) {
                received.add(ByteBuffer.wrap(bytes.toByteArray()));
                bytes.reset();
            }
            return WebSocket.Listener.super.onBinary(from, piece, isLast);
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            received.add("closed with " + status + ": " + reason);
            return WebSocket.Listener.super.onClose(from, status, reason);
        }
    }
}
