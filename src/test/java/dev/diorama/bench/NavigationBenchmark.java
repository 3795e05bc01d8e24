package dev.diorama.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.navigation.tile.Agent;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.recast4j.recast.geom.SimpleInputGeomProvider;
import org.recast4j.recast.geom.TriMesh;

/**
 * The first path across a warehouse of 200 m, and the path after a crate has been moved into it: as requests over loopback, and
 * by recast4j in this process. {@code scripts/bench-paths}.
 */
public final class NavigationBenchmark {
    private static final int WAREHOUSES = 3;
    private static final int MOVES = 21;
    private static final float[] FROM = {2, 0, 2};
    private static final float[] TO = {198, 0, 198};

    /** Bits 0, 1 and 2 of a corner's number choose the upper side in x, y and z. */
    private static final int[] FACES = {
        0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6
    };

    private record Box(double x, double y, double z, double length, double height, double width, double turn) {
        String json() {
            return "'mesh':{'shape':'box','size':" + List.of(length, height, width) + "},'position':" + List.of(x, y, z)
                    + ",'rotation':" + List.of(0, Math.sin(turn / 2), 0, Math.cos(turn / 2));
        }

        float[] corner(int number) {
            double along = ((number & 1) - 0.5) * length;
            double across = ((number >> 2) - 0.5) * width;
            return new float[] {
                (float) (x + along * Math.cos(turn) + across * Math.sin(turn)),
                (float) (y + ((number >> 1 & 1) - 0.5) * height),
                (float) (z - along * Math.sin(turn) + across * Math.cos(turn))
            };
        }

        /** Seen from above; infinite for what is plainly far away. */
        double distance(double px, double pz) {
            if (Math.abs(px - x) > length + 1 || Math.abs(pz - z) > length + 1) {
                return Double.POSITIVE_INFINITY;
            }
            return Math.hypot(
                    Math.max(0, Math.abs((px - x) * Math.cos(turn) - (pz - z) * Math.sin(turn)) - length / 2),
                    Math.max(0, Math.abs((px - x) * Math.sin(turn) + (pz - z) * Math.cos(turn)) - width / 2));
        }
    }

    private record Timed(List<double[]> points, double millis) {
        static Timed of(Supplier<List<double[]>> work) {
            long start = System.nanoTime();
            List<double[]> points = work.get();
            double millis = (System.nanoTime() - start) / 1e6;
            assertThat(points.get(points.size() - 1)[2]).isEqualTo(TO[2]);
            return new Timed(points, millis);
        }
    }

    private final Client server;
    private final String scene = Client.newScene();

    /** The crate that moves, the floor, and the rest. */
    private final List<Box> boxes = new ArrayList<>();

    /** Rows of racks with aisles across them, and loose crates. Each is at another height, so that none has another's tiles. */
    private NavigationBenchmark(Client server, int seed) {
        this.server = server;
        Random random = new Random(seed);
        double floor = seed / 100.0;
        boxes.add(new Box(100, floor + 0.5, 1, 1, 1, 1, 0));
        boxes.add(new Box(100, floor - 0.1, 100, 200, 0.2, 200, 0));
        for (double z = 6; z < 195; z += 4.5) {
            for (int bay = 0; bay < 70; bay++) {
                if (bay % 10 != 9) {
                    boxes.add(new Box(7 + bay * 2.7, floor + 3, z, 2.7, 6, 1.1, 0));
                }
            }
        }
        for (int crate = 0; crate < 500; crate++) {
            double x = random.nextDouble(5, 195);
            boxes.add(new Box(x, floor + 0.5, random.nextDouble(5, 195), 1.2, 1, 0.8, random.nextDouble(Math.PI)));
        }
    }

    public static void main(String[] args) {
        try (TestServer server = TestServer.start("--diorama.showcase=false", "--logging.level.dev.diorama=warn")) {
            new NavigationBenchmark(server, 0).measure();
            System.out.println("| | First path, ms | After a move, ms | Ratio | Length, m | Least clearance, m |");
            for (int seed = 1; seed <= WAREHOUSES; seed++) {
                System.out.print(new NavigationBenchmark(server, seed).measure());
            }
        }
    }

    private String measure() {
        String nodes = IntStream.range(0, boxes.size())
                .mapToObj(i -> "{'id':'n" + i + "'," + boxes.get(i).json() + "}")
                .collect(Collectors.joining(",", "[", "]"));
        server.post(scene + "/nodes", nodes).ok();
        DetourPeer peer = new DetourPeer(Agent.DEFAULT, new float[] {0, -1, 0}, new float[] {200, 9, 200});
        SimpleInputGeomProvider atFirst = geometry();
        List<Timed> ours = new ArrayList<>(List.of(Timed.of(this::path)));
        List<Timed> theirs = new ArrayList<>(List.of(Timed.of(() -> {
            peer.build(atFirst, 100, 100, 100);
            return peer.path(FROM, TO);
        })));
        double[] clearances = {clearance(ours.get(0)), clearance(theirs.get(0))};
        for (int move = 0; move < MOVES; move++) {
            List<double[]> points = ours.get(move).points();
            int leg = 1 + move * (points.size() - 3) / MOVES;
            Box before = boxes.get(0);
            double x = (points.get(leg)[0] + points.get(leg + 1)[0]) / 2;
            double z = (points.get(leg)[2] + points.get(leg + 1)[2]) / 2;
            boxes.set(0, new Box(x, before.y(), z, 1, 1, 1, 0));
            server.patch(scene + "/nodes/n0", "{" + boxes.get(0).json() + "}").ok();
            SimpleInputGeomProvider geometry = geometry();
            ours.add(Timed.of(this::path));
            theirs.add(Timed.of(() -> {
                peer.build(geometry, before.x(), before.z(), 0.9);
                peer.build(geometry, x, z, 0.9);
                return peer.path(FROM, TO);
            }));
            clearances[0] = Math.min(clearances[0], clearance(ours.get(move + 1)));
            clearances[1] = Math.min(clearances[1], clearance(theirs.get(move + 1)));
        }
        assertThat(clearances[0]).isGreaterThanOrEqualTo(Agent.DEFAULT.radius());
        return row("Diorama", ours, clearances[0]) + row("recast4j", theirs, clearances[1]);
    }

    private static String row(String name, List<Timed> runs, double clearance) {
        double[] later =
                runs.stream().skip(1).mapToDouble(Timed::millis).sorted().toArray();
        List<double[]> first = runs.get(0).points();
        return String.format(
                Locale.ROOT,
                "| %s | %.0f | %.1f | %.0f | %.1f | %.3f |%n",
                name,
                runs.get(0).millis(),
                later[MOVES / 2],
                runs.get(0).millis() / later[MOVES / 2],
                IntStream.range(1, first.size())
                        .mapToDouble(i -> span(first.get(i - 1), first.get(i)))
                        .sum(),
                clearance);
    }

    private static double span(double[] a, double[] b) {
        return Math.hypot(a[0] - b[0], a[2] - b[2]);
    }

    /** At points 5 cm apart. */
    private double clearance(Timed path) {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 1; i < path.points().size(); i++) {
            double[] a = path.points().get(i - 1);
            double[] b = path.points().get(i);
            for (double share = 0; share < 1; share += 0.05 / span(a, b)) {
                for (int box = 0; box < boxes.size(); box += box == 0 ? 2 : 1) {
                    least = Math.min(
                            least, boxes.get(box).distance(a[0] + share * (b[0] - a[0]), a[2] + share * (b[2] - a[2])));
                }
            }
        }
        return least;
    }

    private List<double[]> path() {
        String trip = "{\"from\":" + Arrays.toString(FROM) + ",\"to\":" + Arrays.toString(TO) + "}";
        return server.sendUnchecked(HttpRequest.newBuilder(URI.create(server.url("/api/v1" + scene + "/path")))
                        .POST(HttpRequest.BodyPublishers.ofString(trip))
                        .build())
                .json()
                .get("points")
                .valueStream()
                .map(Answer::numbers)
                .toList();
    }

    private SimpleInputGeomProvider geometry() {
        float[] corners = new float[boxes.size() * 24];
        for (int corner = 0; corner < boxes.size() * 8; corner++) {
            System.arraycopy(boxes.get(corner / 8).corner(corner % 8), 0, corners, 3 * corner, 3);
        }
        int[] faces = new int[boxes.size() * FACES.length];
        Arrays.setAll(faces, i -> i / FACES.length * 8 + FACES[i % FACES.length]);
        // Left to itself, it would sort the triangles again for every tile. This is not timed.
        List<TriMesh> sorted = List.of(new TriMesh(corners, faces));
        return new SimpleInputGeomProvider(corners, faces) {
            @Override
            public Iterable<TriMesh> meshes() {
                return sorted;
            }
        };
    }
}
