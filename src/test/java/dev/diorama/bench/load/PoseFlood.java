package dev.diorama.bench.load;

import dev.diorama.bench.Layout;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.web.Client;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One client that writes poses as fast as it is answered, and one viewer that sees them all. */
final class PoseFlood {
    static final int NODES = 10_000;
    static final int POSES_A_REQUEST = 1_000;

    private static final Sight WHOLE_SCENE = new Sight(new Vec3(0, 0, 300), Vec3.ZERO, 1000);

    /** A pose that a later one replaces before its frame is made is written, but not delivered. */
    record Rates(double written, double delivered, double bytesAnItem) {}

    private final int posesARequest;
    private final Stage stage;
    private final List<Movers> groups;

    PoseFlood(Client server, int nodes) {
        this(server, nodes, POSES_A_REQUEST);
    }

    PoseFlood(Client server, int nodes, int posesARequest) {
        this.posesARequest = posesARequest;
        List<Layout.Node> grid = IntStream.range(0, nodes)
                .mapToObj(i -> new Layout.Node(
                        Layout.TOP, new Vec3(2 * (i % 100) - 100, 2 * (i / 100) - 100, 0), Layout.Role.LEAF))
                .toList();
        stage = Stage.upload(server, new Layout(grid, WHOLE_SCENE.far()));
        groups = IntStream.range(0, nodes / posesARequest)
                .mapToObj(group -> new Movers(
                        stage.layout(),
                        IntStream.range(group * posesARequest, (group + 1) * posesARequest)
                                .toArray()))
                .toList();
    }

    Rates run(Function<Movers, byte[]> encoding, boolean durable, Duration time) {
        try (Spectator viewer = new Spectator(stage, WHOLE_SCENE, Spectator.Habit.KEEPS)) {
            long start = System.nanoTime();
            int requests = 0;
            long revision;
            do {
                revision = stage.post(
                        "/transforms?durable=" + durable, encoding.apply(groups.get(requests++ % groups.size())));
            } while (System.nanoTime() - start < time.toNanos());
            List<Spectator.Arrival> frames = viewer.arrivalsUpTo(revision);
            viewer.checkAgainstDrawList();
            double seconds = (frames.get(frames.size() - 1).nanos() - start) / 1e9;
            double delivered =
                    frames.stream().mapToLong(Spectator.Arrival::moves).sum();
            double bytes = frames.stream().mapToLong(Spectator.Arrival::bytes).sum();
            return new Rates(requests * (posesARequest / seconds), delivered / seconds, bytes / delivered);
        }
    }
}
