package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The real process is killed at random moments under concurrent writers. {@code scripts/kill-test} runs 200 rounds. */
class KillIT {
    private static final int ROUNDS = Integer.getInteger("kill.rounds", 2);
    private static final String SCENE = "/scenes/plant";
    /** So small that kills also fall into snapshots and compaction. */
    private static final String LITTLE_HISTORY = "--diorama.history-size=30KB";

    @OnEachStore
    void everyAcknowledgedWriteSurvivesWhole(TestStore.Kind kind) throws IOException, InterruptedException {
        TestStore store = kind.create();
        Random random = new Random(Long.getLong("kill.seed", 1));
        List<CountingWriter> writers = new ArrayList<>();
        long highestSeen = 0;
        for (int round = 0; round <= ROUNDS; round++) {
            try (JarProcess jar = Jars.start(store, LITTLE_HISTORY)) {
                Client server = jar.client();
                while (writers.size() < 4) {
                    writers.add(new CountingWriter(server, SCENE, "w" + writers.size()));
                }
                writers.forEach(writer -> writer.verify(server));
                assertThat(server.put(SCENE + "/nodes/robot", "{}").revision()).isGreaterThan(highestSeen);
                Eventually.holds(() -> oldestRevisionIsRead(server));
                if (round == ROUNDS) {
                    break;
                }

                int before = acknowledged(writers);
                writers.forEach(writer -> writer.start(server));
                Eventually.holds(() -> acknowledged(writers) > before + 20);
                highestSeen = server.post(SCENE + "/transforms?durable=false", "{'ids':['robot'],'positions':[1,2,3]}")
                        .revision();
                Thread.sleep(random.nextInt(1500));
                jar.kill();
                for (CountingWriter writer : writers) {
                    writer.stop();
                    highestSeen = Math.max(highestSeen, writer.highestRevision());
                }
            }
        }
        System.out.println(kind + ": " + acknowledged(writers) + " batches through " + ROUNDS + " kills, none lost");
    }

    private static int acknowledged(List<CountingWriter> writers) {
        return writers.stream().mapToInt(CountingWriter::acknowledged).sum();
    }

    /** False if compaction took it between the listing and the read. */
    private static boolean oldestRevisionIsRead(Client server) {
        List<String> kept = server.get(SCENE + "/revisions?limit=10000").each("revision");
        String oldest = kept.get(kept.size() - 1);
        Answer answer = server.get(SCENE + "?revision=" + oldest);
        if (answer.status() != 200) {
            answer.expect(410);
            assertThat(server.get(SCENE + "/revisions?limit=10000").each("revision"))
                    .doesNotContain(oldest);
        }
        return answer.status() == 200;
    }
}
