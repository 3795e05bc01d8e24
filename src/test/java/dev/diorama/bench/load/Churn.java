package dev.diorama.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.bench.Layout;
import dev.diorama.geometry.math.Vec3;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Teleports a large scene's leaves until it has to be renumbered and its log needs a snapshot, while a reader lists it. */
final class Churn {
    private static final int MOVERS = 1000;
    private static final int TELEPORTS = 400;
    private static final int WRITES = 3000;
    private static final int WARM_UP_WRITES = 100;
    private static final Duration BETWEEN_WRITES = Duration.ofMillis(5);

    private final Stage stage;
    private final Random random = new Random(5);
    private final int[] leaves;

    Churn(Stage stage) {
        this.stage = stage;
        leaves = IntStream.range(0, stage.layout().nodes().size())
                .filter(node -> stage.layout().nodes().get(node).hasCube())
                .toArray();
    }

    double longestWriteMillis() throws InterruptedException {
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> lister = CompletableFuture.runAsync(
                () -> {
                    while (!done.get()) {
                        stage.get("/nodes?limit=1000&maxChildren=0");
                        LockSupport.parkNanos(1_000_000_000L);
                    }
                },
                task -> new Thread(task).start());
        Movers movers = Movers.nearTheCentre(stage.layout(), MOVERS);
        long longest = 0;
        for (int write = -WARM_UP_WRITES; write < WRITES; write++) {
            boolean teleports = write >= 0 && write < TELEPORTS;
            byte[] body = teleports ? teleports() : movers.nextBinary();
            long start = System.nanoTime();
            stage.post(teleports ? "/batch" : "/transforms?durable=false", body);
            longest = write < 0 ? 0 : Math.max(longest, System.nanoTime() - start);
            Thread.sleep(BETWEEN_WRITES.toMillis());
        }
        done.set(true);
        lister.join();
        return longest / 1e6;
    }

    /** Each goes to the parent and the place of another. */
    private byte[] teleports() {
        return IntStream.range(0, MOVERS / 2)
                .mapToObj(i -> {
                    Layout.Node other = stage.layout().nodes().get(anyLeaf());
                    Vec3 place = other.position();
                    return "{'op':'patch','id':'" + Stage.id(anyLeaf()) + "','node':{'position':"
                            + List.of(place.x(), place.y(), place.z())
                            + (other.parent() == Layout.TOP ? "" : ",'parent':'" + Stage.id(other.parent()) + "'")
                            + "}}";
                })
                .collect(Collectors.joining(",", "{'ops':[", "]}"))
                .replace('\'', '"')
                .getBytes(UTF_8);
    }

    private int anyLeaf() {
        return leaves[random.nextInt(leaves.length)];
    }
}
