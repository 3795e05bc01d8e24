package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SlowViewerIT {
    private static final int MOVERS = 500;
    private static final int TICKS = 60 * 30;
    /** Its first frame is more than a socket's buffers hold, so that a send really is stuck. */
    private static final int CROWD = 20_000;

    private static final String AT_MOVERS = "'eye':[0,0,200],'target':[0,0,0],'near':1,'far':400";
    private static final String AT_CROWD = "'eye':[9000,0,200],'target':[9000,0,0]";

    private final TestServer server = TestServer.shared();
    private final String scene = Client.newScene();

    @Test
    void aViewerThatStopsReadingForAMinuteDelaysNobodyAndResumesWithNoReplay() throws InterruptedException {
        create("m", MOVERS, 0);
        create("crowd", CROWD, 9000);
        try (Stalled slow = new Stalled(AT_MOVERS);
                Stalled stuck = new Stalled(AT_CROWD);
                StreamClient writer = StreamClient.json(server, scene);
                StreamClient fast = StreamClient.binary(server, scene).view(AT_MOVERS)) {
            fast.acknowledge(fast.nextBinary().getInt(8));
            long heapEarly = 0;
            long start = System.nanoTime();
            for (int tick = 1; tick <= TICKS; tick++) {
                TimeUnit.NANOSECONDS.sleep(start + tick * 1_000_000_000L / 30 - System.nanoTime());
                keepPace(fast, writer.send(poses(tick)).next().get("revision").longValue());
                if (tick % 45 == 0) {
                    keepPace(fast, create("new" + tick + "-", 1, 0));
                }
                if (tick % 180 == 0) {
                    keepPace(
                            fast,
                            server.delete(scene + "/nodes/new" + (tick - 45) + "-0")
                                    .revision());
                }
                heapEarly = tick == TICKS / 6 ? heapInUse() : heapEarly;
            }
            // The frames that it has missed since then would take 300 MB.
            assertThat(heapInUse() - heapEarly).isLessThan(24L << 20);

            JsonNode now =
                    server.get(scene + "/draw-list?eye=0,0,200&target=0,0,0").json();
            Map<String, JsonNode> held = new HashMap<>();
            JsonNode frame;
            do {
                frame = slow.nextFrame();
                frame.get("remove").forEach(key -> held.remove(key.asString()));
                frame.get("upsert").forEach(item -> held.put(item.get("key").asString(), item));
            } while (!frame.get("revision").equals(now.get("revision")));
            assertThat(frame.get("frame").asInt()).isEqualTo(9);
            assertThat(held.values()).hasSize(530).containsExactlyInAnyOrderElementsOf(now.get("items"));
            assertThat(stuck.nextFrame().get("upsert")).hasSize(CROWD);
        }
    }

    /** The fast viewer has each write's frame before the next write is made. */
    private static void keepPace(StreamClient fast, long revision) {
        ByteBuffer frame = fast.nextBinary();
        assertThat((long) frame.getDouble(16)).isEqualTo(revision);
        fast.acknowledge(frame.getInt(8));
    }

    private long create(String prefix, int count, int x) {
        return server.post(
                        scene + "/nodes",
                        IntStream.range(0, count)
                                .mapToObj(i ->
                                        "{'id':'" + prefix + i + "','mesh':{'shape':'box'},'position':[" + x + ",0,0]}")
                                .collect(Collectors.joining(",", "[", "]")))
                .revision();
    }

    private static String poses(int tick) {
        List<String> ids =
                IntStream.range(0, MOVERS).mapToObj(i -> "'m" + i + "'").toList();
        List<String> positions = IntStream.range(0, MOVERS)
                .mapToObj(i -> i % 25 + "," + i / 25 + "," + (1 + tick % 7))
                .toList();
        return "{'type':'transforms','ids':" + ids + ",'positions':" + positions + "}";
    }

    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** Takes nothing off its socket until it is asked for a frame. */
    private final class Stalled implements WebSocket.Listener, AutoCloseable {
        private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
        private final StringBuilder text = new StringBuilder();
        private final WebSocket socket;

        Stalled(String view) {
            URI address = URI.create("ws://localhost:" + server.port() + "/api/v1" + scene + "/stream?format=json");
            socket = HttpClient.newHttpClient()
                    .newWebSocketBuilder()
                    .buildAsync(address, this)
                    .join();
            send("{'type':'view'," + view + "}");
        }

        JsonNode nextFrame() throws InterruptedException {
            socket.request(1);
            JsonNode frame = JsonMapper.shared().readTree(messages.poll(1, TimeUnit.MINUTES));
            send("{'type':'ack','frame':" + frame.get("frame") + "}");
            return frame;
        }

        private void send(String json) {
            socket.sendText(json.replace('\'', '"'), true).join();
        }

        @Override
        public void onOpen(WebSocket opened) {
            // Unlike the default, this asks for no message.
        }

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence piece, boolean isLast) {
            text.append(piece);
            if (isLast) {
                messages.add(text.toString());
                text.setLength(0);
            } else {
                from.request(1);
            }
            return null;
        }

        @Override
        public void close() {
            socket.abort();
        }
    }
}
