package dev.diorama.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Vec3;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Viewers that each look another way, while movers are written durably 30 times a second. */
final class Audience implements AutoCloseable {
    private static final int WRITES_A_SECOND = 30;

    /** Over every pair of a write and a viewer, in milliseconds. */
    record Delays(double median, double p99, double longest, int frames) {}

    private final Stage stage;
    private final Movers movers;
    private final List<Spectator> viewers = new ArrayList<>();
    private final List<Spectator> stalled = new ArrayList<>();
    private final boolean checked;

    /** If it is {@code checked}, one viewer keeps its frames, and closing holds them against the draw list. */
    Audience(Stage stage, int moverCount, int viewerCount, boolean checked) {
        this.stage = stage;
        this.movers = Movers.nearTheCentre(stage.layout(), moverCount);
        this.checked = checked;
        for (int i = 0; i < viewerCount; i++) {
            viewers.add(new Spectator(
                    stage,
                    Sight.heading(i * 2 * Math.PI / viewerCount, stage.layout().far()),
                    checked && i == 0 ? Spectator.Habit.KEEPS : Spectator.Habit.READS));
        }
    }

    /** It looks at the whole scene from above, so that its first frame is more than its socket holds. */
    void addStalledViewer() {
        double far = stage.layout().far();
        stalled.add(
                new Spectator(stage, new Sight(new Vec3(0, 4 * far, 1), Vec3.ZERO, 8 * far), Spectator.Habit.STALLS));
    }

    Delays run(Duration time) throws InterruptedException {
        long[] revisions = new long[(int) Math.max(1, time.toMillis() * WRITES_A_SECOND / 1000)];
        long start = System.nanoTime();
        for (int write = 0; write < revisions.length; write++) {
            byte[] body = movers.nextBinary();
            TimeUnit.NANOSECONDS.sleep(due(start, write) - System.nanoTime());
            revisions[write] = stage.post("/transforms", body);
        }
        DoubleArrayList delays = new DoubleArrayList();
        int frames = 0;
        for (Spectator viewer : viewers) {
            int write = 0;
            for (Spectator.Arrival frame : viewer.arrivalsUpTo(revisions[revisions.length - 1])) {
                frames++;
                for (; write < revisions.length && revisions[write] <= frame.revision(); write++) {
                    delays.add((frame.nanos() - due(start, write)) / 1e6);
                }
            }
        }
        assertThat(delays.size()).isEqualTo(revisions.length * viewers.size());
        delays.sort(null);
        return new Delays(
                delays.getDouble(delays.size() / 2),
                delays.getDouble((int) Math.ceil(delays.size() * 0.99) - 1),
                delays.topDouble(),
                frames);
    }

    /** The frames that come while nothing is written. */
    int framesAtRest(Duration time) throws InterruptedException {
        Thread.sleep(time.toMillis());
        return viewers.stream()
                .mapToInt(viewer -> viewer.arrivalsUpTo(1).size())
                .sum();
    }

    /** Delays count from here, so a write that is held up by the one before is not let off. */
    private static long due(long start, int write) {
        return start + (write + 1) * 1_000_000_000L / WRITES_A_SECOND;
    }

    @Override
    public void close() {
        viewers.forEach(Spectator::close);
        stalled.forEach(Spectator::close);
        if (checked) {
            viewers.get(0).checkAgainstDrawList();
        }
    }
}
