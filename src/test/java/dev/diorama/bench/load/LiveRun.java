package dev.diorama.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A robot sends its cloud, image and joints at 10 Hz, a viewer fetches them, and now and then the layout is edited. */
final class LiveRun implements AutoCloseable {
    private static final long TICK_NANOS = 100_000_000;
    private static final Sight SIGHT = new Sight(new Vec3(0, 1, 8), Vec3.ZERO, 100);

    /** How often something was done, and the times that it took in milliseconds, sorted. */
    record Pace(double hertz, List<Double> millis) {
        double percentile(int percent) {
            return millis.get((millis.size() - 1) * percent / 100);
        }
    }

    record Round(Pace clouds, Pace images, Pace joints, Pace fetches) {}

    /**
     * What reading the run back at some instants gave.
     *
     * @param exact at how many all joints were those that had been sent
     * @param images how many different images there were
     */
    record Replay(int exact, int images, Pace reads) {}

    private record Sent(int tick, Instant answered) {}

    private final Stage stage;
    private final Sensors sensors;
    private final Spectator spectator;
    private final String asset;
    private final List<Sent> sent = new ArrayList<>();
    private final List<Long> layouts = new ArrayList<>();
    private int firstTick;

    LiveRun(Client server, int points) throws IOException {
        stage = new Stage(server, Client.newScene(), null);
        sensors = new Sensors(points);
        asset = stage.path().substring("/scenes/".length());
        server.post(stage.path() + "/nodes", Sensors.arm()).ok();
        stage.put(stage.path() + "/meshes/cloud", sensors.cloud(0));
        stage.put("/assets/" + asset, sensors.image(0));
        server.post(
                        stage.path() + "/nodes",
                        "[{'id':'cloud','mesh':{'id':'cloud'}},{'id':'screen','mesh':{'shape':'plane'},'material':{'texture':'"
                                + asset + "'}}]")
                .ok();
        spectator = new Spectator(stage, SIGHT, Spectator.Habit.READS);
    }

    Round run(Duration time) {
        long start = System.nanoTime();
        int ticks = (int) (time.toNanos() / TICK_NANOS);
        List<CompletableFuture<Pace>> paces = Stream.<IntConsumer>of(
                        tick -> stage.put(stage.path() + "/meshes/cloud?durable=false", sensors.cloud(tick)),
                        this::sendImage,
                        this::sendJoints,
                        tick -> fetch())
                .map(work -> CompletableFuture.supplyAsync(
                        () -> repeat(work, start, ticks), task -> new Thread(task).start()))
                .toList();
        LockSupport.parkNanos(time.toNanos() / 2);
        layouts.add(stage.post(
                "/nodes", ("{\"id\":\"crate" + layouts.size() + "\",\"tags\":[\"crate\"]}").getBytes(UTF_8)));
        Round round = new Round(
                paces.get(0).join(),
                paces.get(1).join(),
                paces.get(2).join(),
                paces.get(3).join());
        firstTick += ticks;
        spectator.arrivalsUpTo(layouts.get(layouts.size() - 1));
        return round;
    }

    /** Fails unless each edit of the layout, and the revision just before it, reads as it did. */
    void checkLayouts() {
        for (int i = 0; i < layouts.size(); i++) {
            assertThat(read("/nodes?tag=crate&revision=" + layouts.get(i)).each("id"))
                    .hasSize(i + 1);
            assertThat(read("/nodes?tag=crate&revision=" + (layouts.get(i) - 1)).each("id"))
                    .hasSize(i);
        }
    }

    /** Reads the joints at instants that are spread evenly over the run. */
    Replay replay(int instants) {
        int exact = 0;
        Set<String> images = new HashSet<>();
        List<Double> millis = new ArrayList<>();
        for (int i = 0; i < instants; i++) {
            Sent then = sent.get(i * sent.size() / instants);
            long start = System.nanoTime();
            Answer joints = read("/joints?at=" + then.answered());
            millis.add((System.nanoTime() - start) / 1e6);
            boolean isExact = true;
            for (int joint = 0; joint < Sensors.JOINTS; joint++) {
                isExact &=
                        joints.json().at("/items/" + joint + "/value").asDouble() == Sensors.angle(then.tick(), joint);
            }
            exact += isExact ? 1 : 0;
            images.add(read("/nodes/screen?at=" + then.answered())
                    .json()
                    .at("/material/textureHash")
                    .asString());
        }
        return new Replay(
                exact, images.size(), new Pace(0, millis.stream().sorted().toList()));
    }

    /** Like a sensor, it leaves out the ticks that it is too late for. */
    private Pace repeat(IntConsumer work, long start, int ticks) {
        List<Double> millis = new ArrayList<>();
        for (int tick = 0; tick < ticks; tick = Math.max(tick + 1, (int) ((System.nanoTime() - start) / TICK_NANOS))) {
            LockSupport.parkNanos(start + tick * TICK_NANOS - System.nanoTime());
            long begun = System.nanoTime();
            work.accept(firstTick + tick + 1);
            millis.add((System.nanoTime() - begun) / 1e6);
        }
        return new Pace(
                1e9 * millis.size() / (ticks * TICK_NANOS),
                millis.stream().sorted().toList());
    }

    private void sendImage(int tick) {
        stage.put("/assets/" + asset + "?durable=false", sensors.image(tick));
        stage.post(
                "/batch?durable=false",
                ("{'ops':[{'op':'patch','id':'screen','node':{'material':{'texture':'" + asset + "'}}}]}")
                        .replace('\'', '"')
                        .getBytes(UTF_8));
    }

    private void sendJoints(int tick) {
        stage.post("/joints?durable=false", Sensors.joints(tick));
        Instant answered = Instant.now();
        sent.add(new Sent(tick, answered));
        // Commits are timed to the millisecond, and the next must not share this one's.
        while (System.currentTimeMillis() == answered.toEpochMilli()) {
            LockSupport.parkNanos(200_000);
        }
    }

    /** What a page fetches for a frame. */
    private void fetch() {
        for (JsonNode item : JsonMapper.shared()
                .readTree(stage.get("/draw-list" + SIGHT.query()))
                .get("items")) {
            switch (item.get("node").asString()) {
                case "cloud" ->
                    stage.discard("/content/meshes/" + item.get("mesh").asString() + "?format=compact");
                case "screen" ->
                    stage.discard("/content/images/"
                            + item.at("/material/texture/image").asString());
                default -> {}
            }
        }
    }

    private Answer read(String route) {
        return stage.server().get(stage.path() + route).ok();
    }

    @Override
    public void close() {
        spectator.close();
    }
}
