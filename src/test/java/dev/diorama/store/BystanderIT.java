package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.LongRun;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import dev.diorama.web.StreamClient;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** One client after another abuses the real jar in a heap of 512 MiB, and a bystander's scene is served throughout. */
class BystanderIT {
    private static final long SEED = Long.getLong("abuse.seed", 13);
    private static final int ROUNDS = Integer.getInteger("abuse.rounds", 1);
    private static final int AT_ONCE = 3;
    private static final String SCENE = "/scenes/bystander";

    private interface Misdeed {
        void commit(Random random) throws Exception;
    }

    private static final AtomicInteger SERVED = new AtomicInteger();

    private static JarProcess jar;
    private static Client server;

    @BeforeAll
    static void start() throws IOException {
        jar = Jars.start(TestStore.usual().create(), "--diorama.history-size=32MB");
        server = jar.client();
        server.put(SCENE + "/nodes/cart", "{'mesh':{'shape':'box'}}").ok();
        Abuse.post(server, "/scenes/deep/nodes", Abuse.chain(6000)).ok();
        Abuse.post(server, "/scenes/past/nodes", Abuse.list(0, 100_000, i -> "{'id':'n" + i + "'}"))
                .ok();
        IntStream.range(0, 12)
                .forEach(i -> server.delete("/scenes/past/nodes/n" + i).ok());
        Abuse.post(
                        server,
                        "/scenes/heavy/nodes",
                        Abuse.list(
                                0,
                                2000,
                                i -> "{'mesh':{'shape':'box'},'position':[0,0," + -i / 1e4
                                        + "],'material':{'opacity':0.5}}"))
                .ok();
    }

    @AfterAll
    static void stop() {
        jar.close();
    }

    @Test
    void bodiesThatStallHoldOnlyWhatHasCome() throws Exception {
        double before = Metrics.of(server).value("diorama_memory_used_bytes");
        whileBodiesStall(215, () -> {
            Eventually.holds(() -> Metrics.of(server).value("diorama_requests") >= 215);
            assertThat(Metrics.of(server).value("diorama_memory_used_bytes") - before)
                    .isLessThan(48 << 20);
            assertThat(Metrics.health(server, "liveness")).isEqualTo(200);
            server.put("/scenes/stalled/nodes/a", "{}").ok();
            return server.put("/assets/whole", Noise.png(800, 0)).ok();
        });
    }

    @Test
    void moreOfThemThanThereAreThreadsCostTheSlowestTheirConnections() throws Exception {
        double dropped = Metrics.of(server).value("diorama_clients_dropped_total");
        whileBodiesStall(1000, () -> {
            Eventually.holds(() -> Metrics.of(server).value("diorama_clients_dropped_total") > dropped + 300);
            return server.put("/scenes/stalled/nodes/a", "{}").ok();
        });
    }

    @Test
    void aChainIsListedWithTheAnswersThatEachNodeGivesAlone() {
        JsonNode items =
                Abuse.get(server, "/scenes/deep/nodes?limit=10000").json().get("items");
        assertThat(items).hasSize(6000);
        for (int i : new int[] {0, 1, 2999, 5998, 5999}) {
            JsonNode alone = server.get("/scenes/deep/nodes/n" + i).json();
            assertThat(items.get(i).at("/world/rotation")).isEqualTo(alone.at("/world/rotation"));
            for (String corner : List.of("/world/bounds/min", "/world/bounds/max")) {
                assertThat(Answer.numbers(items.get(i).at(corner)))
                        .containsExactly(Answer.numbers(alone.at(corner)), within(1e-12));
            }
        }
    }

    @Test
    @LongRun
    void aSeededMixOfAbuses() throws Exception {
        List<Misdeed> kinds = List.of(
                BystanderIT::stallBodies,
                BystanderIT::listDeeply,
                BystanderIT::readThePast,
                BystanderIT::hangUpOnRenders,
                BystanderIT::fillTheHeap,
                BystanderIT::replaceLiveData,
                BystanderIT::postTooMuch,
                BystanderIT::neverReadAnswers);
        Random random = new Random(SEED);
        List<Misdeed> plan = new ArrayList<>(Collections.nCopies(ROUNDS, kinds).stream()
                .flatMap(List::stream)
                .toList());
        Collections.shuffle(plan, random);
        ExecutorService abusers = Executors.newFixedThreadPool(AT_ONCE);
        try (StreamClient viewer =
                StreamClient.json(server, SCENE).view("'eye':[0,0,50],'target':[0,0,0],'everyRevision':true")) {
            viewer.nextFrame();
            List<Future<Object>> underWay = plan.stream()
                    .map(misdeed -> {
                        Random own = new Random(random.nextLong());
                        return abusers.submit(() -> {
                            misdeed.commit(own);
                            return null;
                        });
                    })
                    .toList();
            LongSummaryStatistics millis = new LongSummaryStatistics();
            while (!underWay.stream().allMatch(Future::isDone)) {
                long start = System.nanoTime();
                beServed(viewer, random.nextInt(10));
                millis.accept((System.nanoTime() - start) / 1_000_000);
                SERVED.incrementAndGet();
                Thread.sleep(50);
            }
            for (Future<Object> misdeed : underWay) {
                misdeed.get();
            }
            System.out.println("Milliseconds for the bystander's write, read, frame, picture and probe: " + millis);
            assertThat(millis.getCount()).isGreaterThan(ROUNDS);
        } finally {
            abusers.shutdownNow();
        }
        Eventually.holds(() -> Metrics.of(server).value("diorama_requests") == 0);
        assertThat(jar.output()).doesNotContain("OutOfMemoryError", "ran out of memory", "ERROR");
    }

    private static void beServed(StreamClient viewer, int x) {
        long revision = server.patch(SCENE + "/nodes/cart", "{'position':[" + x + ",0,0]}")
                .revision();
        assertThat(server.get(SCENE + "/nodes/cart").numbers("/position")[0]).isEqualTo(x);
        assertThat(viewer.nextFrame().get("revision").asLong()).isEqualTo(revision);
        server.get(SCENE + "/render.png?width=64&height=64").ok();
        assertThat(Metrics.health(server, "liveness")).isEqualTo(200);
    }

    private static void whileBodiesStall(int count, Callable<?> work) throws Exception {
        List<Socket> sockets = new ArrayList<>();
        try {
            for (int i = 0; i < count; i++) {
                sockets.add(
                        i < 5
                                ? Abuse.open(server, "PUT /assets/stalled" + i, 168_000_000)
                                : Abuse.open(server, "POST /scenes/stalled/nodes", 1000));
                sockets.get(i).getOutputStream().write('[');
            }
            work.call();
        } finally {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }

    private static void stallBodies(Random random) throws Exception {
        whileBodiesStall(215 + random.nextInt(700), () -> linger(random));
    }

    private static void listDeeply(Random random) {
        together(4 + random.nextInt(4), i -> Abuse.get(server, "/scenes/deep/nodes?limit=10000"));
    }

    private static void readThePast(Random random) {
        int first = random.nextInt(12);
        together(12, i -> Abuse.get(server, "/scenes/past?revision=" + (1 + (first + i) % 12)));
    }

    private static void hangUpOnRenders(Random random) throws Exception {
        String route = "GET /scenes/heavy/render.png?width=1920&height=1080&eye=0,0,1.2&target=0,0,0";
        try (Socket one = Abuse.open(server, route, 0);
                Socket another = Abuse.open(server, route, 0)) {
            linger(random);
        }
    }

    private static void neverReadAnswers(Random random) throws Exception {
        try (Socket one = Abuse.open(server, "GET /scenes/past/document", 0);
                Socket another = Abuse.open(server, "GET /scenes/past/document", 0)) {
            linger(random);
        }
    }

    private static void fillTheHeap(Random random) {
        String scene = "/scenes/capsules" + random.nextInt(1000);
        Answer answer = Abuse.post(server, scene + "/nodes", Abuse.list(0, 25_000, i -> "{'id':'n" + i + "'}"));
        for (int i = 0; isAccepted(answer); i += 100) {
            answer = Abuse.post(server, scene + "/batch", Abuse.capsules(i, i + 100));
        }
    }

    private static void replaceLiveData(Random random) {
        for (int i = 0; i < 15; i++) {
            isAccepted(Abuse.send(
                    server,
                    "PUT",
                    "/scenes/live/meshes/cloud",
                    Noise.binaryPoints(100_000, random.nextLong()).array()));
            if (isAccepted(Abuse.send(server, "PUT", "/assets/video", Noise.png(500, random.nextLong())))) {
                isAccepted(Abuse.post(
                        server,
                        "/scenes/live/batch",
                        "{'ops':[{'op':'put','id':'screen','node':{'material':{'texture':'video'}}}]}"));
            }
        }
    }

    private static void postTooMuch(Random random) {
        String nodes = "[" + "{},".repeat(1_500_000 + random.nextInt(1000)) + "{}]";
        assertThat(Abuse.post(server, "/scenes/vast/nodes", nodes).status()).isIn(413, 429);
    }

    /** Goes on until the bystander has been served a few times more, so an abuse that stops it cannot be waited out. */
    private static Object linger(Random random) {
        int enough = SERVED.get() + 3 + random.nextInt(5);
        Awaitility.await().atMost(Duration.ofSeconds(50)).until(() -> SERVED.get() >= enough);
        return null;
    }

    private static void together(int count, IntFunction<Answer> request) {
        IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> request.apply(i), task -> new Thread(task).start()))
                .toList()
                .forEach(answer -> isAccepted(answer.join()));
    }

    /** The abuser itself may be refused, as long as it is told why. */
    private static boolean isAccepted(Answer answer) {
        assertThat(answer.status()).as(answer::text).isIn(200, 201, 413, 429, 503);
        return answer.status() < 300;
    }
}
