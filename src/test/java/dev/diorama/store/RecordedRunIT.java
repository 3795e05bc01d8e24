package dev.diorama.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.LongRun;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.StreamClient;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A robot's run that overflows its history: clouds and images give way, and joints and poses stay. */
class RecordedRunIT {
    private static final int TICKS = 40;
    /** A new version of the robot brings a joint, which the revisions after it name. */
    private static final int UPGRADE_AT = 9;

    private static final int POINTS = 15_000;

    /** The state after the last write of a tick. */
    private record Tick(long revision, String at, String cloud, String image) {}

    private final String scene = Client.newScene();
    private final String id = scene.substring("/scenes/".length());
    private final List<Tick> ticks = new ArrayList<>();
    private Client server;
    private TestStore store;
    private long first;

    @OnEachStore
    @LongRun
    void cloudsAndImagesThinBeforeJointsAndPoses(TestStore.Kind kind) {
        start(kind);
        IntStream.range(0, TICKS / 2).forEach(this::record);
        long edit = server.put(scene + "/nodes/crate", "{}").revision();
        IntStream.range(TICKS / 2, TICKS).forEach(this::record);
        awaitCompaction();

        int thinned = 0;
        for (int i = 0; i < TICKS; i++) {
            Tick tick = ticks.get(i);
            Answer joints = read("/joints?at=" + tick.at());
            assertThat(joints.each("value")).hasSize(i < UPGRADE_AT ? 1 : 2).containsOnly(Integer.toString(i));
            assertThat(read("/nodes/lidar?at=" + tick.at()).numbers("/position"))
                    .containsExactly(i, 0, 0);
            if (joints.header("Diorama-Warnings") != null) {
                thinned++;
                assertPartial(i);
            }
        }
        assertThat(thinned).isGreaterThan(TICKS / 3);
        assertWhatIsListedIsWhole();
        assertThat(read("/revisions").each("revision")).contains(Long.toString(edit), Long.toString(edit - 1));
        assertThat(Instant.parse(read("/revisions").json().get("keptSince").asString()))
                .isBefore(Instant.parse(ticks.get(0).at()));
    }

    @Test
    void aFeedThatGoesOnDuringCompactionCostsNoPoses() {
        start(TestStore.Kind.SQLITE);
        IntStream.range(0, 3).forEach(this::record);
        List<byte[]> clouds = List.of(
                Noise.binaryPoints(40_000, 1).array(),
                Noise.binaryPoints(40_000, 2).array());
        Set<Long> snapshots = new HashSet<>();
        // Compaction follows each snapshot.
        for (int i = 0; snapshots.size() < 4; i++) {
            server.put(scene + "/meshes/cloud?durable=false", clouds.get(i % 2)).ok();
            snapshots.add(store.sql("select snapshot from scenes where id = '" + id + "'"));
        }
        awaitCompaction();

        read("?revision=1");
        for (int i = 0; i < ticks.size(); i++) {
            assertThat(read("/joints?at=" + ticks.get(i).at()).each("value")).containsExactly(Integer.toString(i));
        }
    }

    @Test
    void posesThinOnceTheyAloneAreTooMany() {
        start(TestStore.Kind.SQLITE);
        IntStream.range(0, TICKS).forEach(this::record);
        awaitCompaction();
        assertThat(store.sql("select count(*) from records where kind = " + Records.GAP + " and scene = " + number()))
                .isPositive();
        List<String> ids =
                IntStream.range(10_000, 15_000).mapToObj(Integer::toString).toList();
        server.post(
                        scene + "/nodes",
                        ids.stream()
                                .map(node -> "{'id':'" + node + "'}")
                                .toList()
                                .toString())
                .ok();
        for (int i = 0; i < 70; i++) {
            ByteBuffer poses = ByteBuffer.allocate(12 + 31 * ids.size())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put("DIOP".getBytes(UTF_8))
                    .putInt(1)
                    .putInt(ids.size());
            ids.forEach(node -> poses.putShort((short) node.length()).put(node.getBytes(UTF_8)));
            new Random(i).doubles(3L * ids.size()).forEach(poses::putDouble);
            server.send("POST", scene + "/transforms?durable=false", poses.array())
                    .ok();
        }
        awaitCompaction();

        assertThat(read("/joints?at=" + ticks.get(TICKS / 2).at()).header("Diorama-Warnings"))
                .contains("thinned");
        assertWhatIsListedIsWhole();
        assertThat(read("/revisions").each("revision"))
                .contains(Long.toString(ticks.get(TICKS - 1).revision()));
        assertThat(store.sql("select sum(bytes) from records where part = 0 and scene = " + number()))
                .isEqualTo(store.sql("select bytes from scenes where number = " + number()));
    }

    /** It has an older cloud, which can be fetched; and is not passed off as the revision that it was. */
    private void assertPartial(int index) {
        Tick tick = ticks.get(index);
        String cloud = cloudAt("at=" + tick.at());
        assertThat(cloud).isIn(cloudsUpTo(index));
        try (StreamClient stream = StreamClient.json(server, scene)) {
            JsonNode frame = stream.view("'at':'" + tick.at() + "'").nextFrame();
            assertThat(frame.get("upsert")
                            .valueStream()
                            .filter(item -> item.get("node").asString().equals("lidar")))
                    .singleElement()
                    .satisfies(item -> {
                        assertThat(item.get("mesh").asString()).isEqualTo(cloud);
                        assertThat(item.at("/world/12").asDouble()).isEqualTo(index);
                    });
        }
        read("/content/meshes/" + cloud + "?format=binary&revision=" + tick.revision());
        Answer whole = server.get(scene + "?revision=" + tick.revision());
        assertThat(whole.status()).isEqualTo(410);
        assertThat(whole.text()).contains("at=" + tick.at());
        assertThat(server.post(scene + "/revert", "{'revision':" + tick.revision() + "}")
                        .status())
                .isEqualTo(410);
    }

    private List<String> cloudsUpTo(int index) {
        List<String> clouds = new ArrayList<>(List.of(cloudAt("revision=" + first)));
        ticks.subList(0, index + 1).forEach(tick -> clouds.add(tick.cloud()));
        return clouds;
    }

    private void assertWhatIsListedIsWhole() {
        List<String> listed = read("/revisions").each("revision");
        List<String> paged = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            Answer page = read("/revisions?limit=7" + cursor);
            paged.addAll(page.each("revision"));
            cursor = page.json().get("next").isNull()
                    ? null
                    : "&cursor=" + page.json().get("next").asString();
        }
        assertThat(paged).isEqualTo(listed);
        for (Tick tick : ticks) {
            if (listed.contains(Long.toString(tick.revision()))) {
                assertThat(cloudAt("revision=" + tick.revision())).isEqualTo(tick.cloud());
                assertThat(imageAt("revision=" + tick.revision())).isEqualTo(tick.image());
            }
        }
    }

    private void start(TestStore.Kind kind) {
        server = SharedJars.on(kind);
        store = SharedJars.store(kind);
        server.put("/assets/" + id, Noise.png(4, 0)).ok();
        server.put("/assets/robot-" + id, robot("elbow")).ok();
        server.put(scene + "/meshes/cloud", Noise.binaryPoints(1, 0).array()).ok();
        first = server.post(scene + "/nodes", """
                [{'id':'arm','model':{'asset':'robot-%1$s'}},{'id':'lidar','mesh':{'id':'cloud'}},
                 {'id':'screen','mesh':{'shape':'plane'},'material':{'texture':'%1$s'}}]""".formatted(id)).revision();
    }

    private void record(int tick) {
        server.put("/assets/" + id + "?durable=false", Noise.png(180, 1000L * id.hashCode() + tick))
                .ok();
        server.patch(scene + "/nodes/screen?durable=false", "{'material':{'texture':'" + id + "'}}")
                .ok();
        String cloud = Base64.getEncoder()
                .encodeToString(Noise.binaryPoints(POINTS, tick).array());
        server.post(
                        scene + "/batch?durable=false",
                        "{'ops':[{'op':'putMesh','id':'cloud','binary':'" + cloud
                                + "'},{'op':'patch','id':'lidar','node':{'position':[" + tick + ",0,0]}}]}")
                .ok();
        if (tick == UPGRADE_AT) {
            server.put("/assets/robot-" + id, robot("elbow", "wrist")).ok();
            server.patch(scene + "/nodes/arm", "{'model':{'hash':null}}").ok();
        }
        server.post(
                        scene + "/joints?durable=false",
                        "{'under':'arm','values':{'elbow':" + tick + (tick < UPGRADE_AT ? "" : ",'wrist':" + tick)
                                + "}}")
                .ok();
        JsonNode newest = read("/revisions?limit=1").json().at("/items/0");
        String at = newest.get("committedAt").asString();
        ticks.add(new Tick(newest.get("revision").asLong(), at, cloudAt(""), imageAt("")));
        while (System.currentTimeMillis() <= Instant.parse(at).toEpochMilli()) {
            Thread.onSpinWait();
        }
    }

    private static byte[] robot(String... joints) {
        return Stream.of(joints)
                .map(joint ->
                        "<link name='%1$s'/><joint name='%1$s' type='continuous'><parent link='base'/><child link='%1$s'/></joint>"
                                .formatted(joint))
                .collect(Collectors.joining("", "<robot name='arm'><link name='base'/>", "</robot>"))
                .getBytes(UTF_8);
    }

    private String cloudAt(String moment) {
        return read("/meshes?" + moment).each("hash").get(0);
    }

    private String imageAt(String moment) {
        return read("/nodes/screen?" + moment)
                .json()
                .at("/material/textureHash")
                .asString();
    }

    private Answer read(String route) {
        return server.get(scene + route).ok();
    }

    private void awaitCompaction() {
        Eventually.compacted(store, id);
        assertThat(historyBytes()).isLessThan(SharedJars.HISTORY_BYTES);
    }

    private long number() {
        return store.sql("select number from scenes where id = '" + id + "'");
    }

    private long historyBytes() {
        return store.sql("select bytes from scenes where number = " + number())
                + store.sql(
                        "select coalesce(sum(bytes), 0) from contents join pins on pins.hash = contents.hash where ended is not null and scene = "
                                + number());
    }
}
