package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.LongRun;
import dev.diorama.model.TestGlb;
import dev.diorama.web.TestServer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

class CompactionIT {
    private static final String SCENE = "/scenes/floor";
    private static final int LIMIT = 100_000;
    private static final int ROBOTS = 100;

    private final Random random = new Random(3);
    private final Map<Long, JsonNode> states = new HashMap<>();

    @OnEachStore
    void posesThinFirstSoThatTheLayoutsHistorySurvives(TestStore.Kind kind) {
        TestStore store = kind.create();
        List<Long> layout = new ArrayList<>();
        try (TestServer server = store.start("--diorama.history-size=" + LIMIT)) {
            String robots = IntStream.range(0, ROBOTS)
                    .mapToObj(i -> "{'id':'r" + i + "'}")
                    .collect(Collectors.joining(","));
            layout.add(note(
                    server, server.post(SCENE + "/nodes", "[" + robots + "]").revision()));
            for (int round = 0; round < 3; round++) {
                for (int step = 0; step < 30; step++) {
                    note(server, moveSome(server));
                }
                layout.add(note(
                        server,
                        server.post(SCENE + "/nodes", "{'id':'rack" + round + "'}")
                                .revision()));
            }
            awaitCompaction(store);
        }
        try (TestServer server = store.start()) {
            List<Long> kept = checkKept(server, store);
            assertThat(kept).containsAll(layout).hasSizeLessThan(states.size() / 2);
            layout.stream().skip(1).forEach(revision -> assertThat(kept).contains(revision - 1));
            server.get(SCENE + "?revision=5").refused(410, null, "not kept");
        }
    }

    @OnEachStore
    @LongRun
    void whenThatIsNotEnoughTheOldestHistoryGoes(TestStore.Kind kind) {
        TestStore store = kind.create();
        try (TestServer server = store.start("--diorama.history-size=" + LIMIT)) {
            server.put("/assets/kit", TestGlb.triangle().bytes()).ok();
            server.post(SCENE + "/nodes", "{'id':'old','model':{'asset':'kit'}}")
                    .ok();
            server.delete(SCENE + "/nodes/old").ok();
            for (int step = 0; step < 80; step++) {
                String text = Integer.toString(step).repeat(1500);
                note(
                        server,
                        server.put(SCENE + "/nodes/n" + step % 3, "{'name':'" + text + "'}")
                                .revision());
            }
            awaitCompaction(store);
        }
        try (TestServer server = store.start()) {
            List<Long> kept = checkKept(server, store);
            assertThat(kept).hasSizeBetween(10, 40).startsWith(82L, 81L, 80L);
            server.get(SCENE + "?revision=3").refused(410, null, "not kept");
            assertThat(store.sql("select count(*) from pins")).isZero();
            long oldest = kept.get(kept.size() - 1);
            server.post(SCENE + "/revert", "{'revision':" + oldest + "}").ok();
            assertThat(server.get(SCENE + "/document").json().get("nodes"))
                    .hasSize(3)
                    .containsExactlyInAnyOrderElementsOf(states.get(oldest));
        }
    }

    /** Different nodes and parts each time, so that a checkpoint must combine them. */
    private long moveSome(TestServer server) {
        List<String> ids = random.ints(0, ROBOTS)
                .distinct()
                .limit(70)
                .mapToObj(i -> "'r" + i + "'")
                .toList();
        int part = random.nextInt(3);
        List<Double> numbers =
                random.doubles(ids.size() * (part == 0 ? 4L : 3L), 1, 2).boxed().toList();
        String field = List.of("rotations", "positions", "scales").get(part);
        return server.post(SCENE + "/transforms?durable=false", "{'ids':" + ids + ",'" + field + "':" + numbers + "}")
                .revision();
    }

    private long note(TestServer server, long revision) {
        states.put(revision, server.get(SCENE + "/document").json().get("nodes"));
        return revision;
    }

    /** The summary is kept once a scene has stopped changing and its compaction is done. */
    private static void awaitCompaction(TestStore store) {
        Eventually.holds(() -> store.sql("select count(summary) from scenes") == 1);
    }

    private List<Long> checkKept(TestServer server, TestStore store) {
        assertThat(store.sql("select sum(length(body)) from records")).isLessThanOrEqualTo(LIMIT);
        assertThat(store.sql("select bytes from scenes"))
                .isEqualTo(store.sql("select sum(bytes) from records where part = 0"));
        List<Long> kept = server.get(SCENE + "/revisions").each("revision").stream()
                .map(Long::valueOf)
                .toList();
        for (long revision : kept) {
            assertThat(server.get(SCENE + "/document?revision=" + revision)
                            .json()
                            .get("nodes"))
                    .as("revision %d", revision)
                    .isEqualTo(states.get(revision));
        }
        return kept;
    }
}
