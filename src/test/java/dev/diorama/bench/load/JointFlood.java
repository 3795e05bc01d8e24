package dev.diorama.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.bench.Layout;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.web.Client;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One client that bends a fleet of arms as fast as it is answered, by their joints or by their links' poses, and one viewer. */
final class JointFlood {
    static final int ROBOTS = 500;
    static final int JOINTS = 7;

    private static final int BODIES = 16;
    private static final Sight WHOLE_SCENE = new Sight(new Vec3(0, 0, 300), Vec3.ZERO, 1000);

    private final SplittableRandom random = new SplittableRandom(3);
    private final Stage stage;

    JointFlood(Client server) {
        stage = Stage.upload(server, new Layout(List.of(), WHOLE_SCENE.far()));
        stage.post(
                "/nodes",
                bytes("["
                        + each(
                                ROBOTS,
                                robot -> "{'id':'r%d','position':[%d,%d,0]},"
                                                .formatted(robot, 8 * (robot % 25) - 100, 8 * (robot / 25) - 80)
                                        + each(
                                                JOINTS,
                                                joint ->
                                                        "{'id':'r%d-%d','parent':'r%d%s','position':[0,1,0],'mesh':{'shape':'box'},'joint':{'type':'revolute','name':'joint%d','axis':'z'}}"
                                                                .formatted(
                                                                        robot,
                                                                        joint,
                                                                        robot,
                                                                        joint == 0 ? "" : "-" + (joint - 1),
                                                                        joint)))
                        + "]"));
    }

    /** Requests a second, each for every joint of the fleet. Their bodies are made beforehand. */
    double run(boolean byJoints, Duration time) {
        List<byte[]> bodies = Stream.generate(byJoints ? this::joints : this::poses)
                .limit(BODIES)
                .toList();
        try (Spectator viewer = new Spectator(stage, WHOLE_SCENE, Spectator.Habit.KEEPS)) {
            long start = System.nanoTime();
            int requests = 0;
            long revision;
            do {
                revision = stage.post(
                        (byJoints ? "/joints" : "/transforms") + "?durable=false", bodies.get(requests++ % BODIES));
            } while (System.nanoTime() - start < time.toNanos());
            viewer.arrivalsUpTo(revision);
            double seconds = (System.nanoTime() - start) / 1e9;
            viewer.checkAgainstDrawList();
            return requests / seconds;
        }
    }

    private byte[] joints() {
        return bytes("["
                + each(
                        ROBOTS,
                        robot -> "{'under':'r" + robot + "','values':{"
                                + each(JOINTS, joint -> "'joint" + joint + "':" + random.nextDouble(-1, 1)) + "}}")
                + "]");
    }

    private byte[] poses() {
        return bytes("{'ids':[" + each(ROBOTS * JOINTS, i -> "'r" + i / JOINTS + "-" + i % JOINTS + "'")
                + "],'rotations':["
                + each(ROBOTS * JOINTS, i -> {
                    double half = random.nextDouble(-1, 1) / 2;
                    return "0,0," + Math.sin(half) + "," + Math.cos(half);
                })
                + "]}");
    }

    private static String each(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(","));
    }

    private static byte[] bytes(String json) {
        return json.replace('\'', '"').getBytes(UTF_8);
    }
}
