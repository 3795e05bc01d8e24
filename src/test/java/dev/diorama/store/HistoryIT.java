package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import tools.jackson.databind.JsonNode;

class HistoryIT {
    @OnEachStore
    void everyRevisionReadsAsItDidAndCanBeRevertedTo(TestStore.Kind kind) {
        TestServer server = Servers.on(kind);
        String scene = Client.newScene();
        FullScene.build(server, scene);
        RandomEdits edits = new RandomEdits(server, scene, kind.name().hashCode());
        Map<Long, JsonNode> states = new LinkedHashMap<>();
        while (states.size() < 30) {
            Answer answer = edits.next();
            assertThat(answer.status()).as(answer.text()).isIn(200, 404, 409, 422);
            if (answer.status() == 200) {
                states.put(answer.revision(), FullScene.state(server, scene));
            }
        }

        List<Long> revisions = new ArrayList<>(states.keySet());
        Collections.shuffle(revisions, new Random(1));
        for (long revision : revisions) {
            assertThat(FullScene.state(server, scene, "&revision=" + revision)).isEqualTo(states.get(revision));
        }
        Map<Long, Long> reverts = new LinkedHashMap<>();
        for (long revision : revisions.subList(0, 12)) {
            reverts.put(
                    server.post(scene + "/revert", "{'revision':" + revision + "}")
                            .revision(),
                    revision);
            assertThat(FullScene.state(server, scene)).isEqualTo(states.get(revision));
        }
        reverts.forEach((revert, target) -> assertThat(FullScene.state(server, scene, "&revision=" + revert))
                .isEqualTo(states.get(target)));
    }

    @OnEachStore
    void revisionsAreListedWithTheirTimes(TestStore.Kind kind) {
        TestServer server = Servers.on(kind);
        String scene = Client.newScene();
        Instant start = Instant.now().minusSeconds(1);
        server.put(scene, "{'clock':{'time':5,'speed':0}}").ok();
        server.post(scene + "/nodes", "{'id':'a','mesh':{'shape':'box'}}").ok();
        byte[] picture =
                server.get(scene + "/render.png?eye=0,0,9&target=0,0,0").ok().bytes();
        server.patch(scene + "/nodes/a", "{'position':[1,0,0]}").ok();
        server.put(scene, "{'clock':{'time':60}}").ok();

        Answer page = server.get(scene + "/revisions?limit=3");
        assertThat(page.each("revision")).containsExactly("4", "3", "2");
        assertThat(page.each("time")).containsExactly("60", "5", "5");
        assertThat(page.each("posesOnly")).containsExactly("false", "true", "false");
        assertThat(page.each("committedAt"))
                .allSatisfy(at -> assertThat(Instant.parse(at)).isBetween(start, Instant.now()));
        Answer rest = server.get(
                scene + "/revisions?cursor=" + page.json().get("next").asString());
        assertThat(rest.each("revision")).containsExactly("1");
        assertThat(rest.json().get("next").isNull()).isTrue();

        assertThat(server.get(scene + "/draw-list?revision=2")
                        .json()
                        .get("time")
                        .asInt())
                .isEqualTo(5);
        assertThat(server.get(scene + "/draw-list?revision=2&time=8")
                        .json()
                        .get("time")
                        .asInt())
                .isEqualTo(8);
        assertThat(server.get(scene + "/nodes/a?revision=2").numbers("/world/position"))
                .containsExactly(0, 0, 0);
        assertThat(server.get(scene + "/render.png?eye=0,0,9&target=0,0,0&revision=2")
                        .bytes())
                .isEqualTo(picture)
                .isNotEqualTo(
                        server.get(scene + "/render.png?eye=0,0,9&target=0,0,0").bytes());
        server.get(scene + "/nodes/a?revision=1").refused(404, null, "'a'");
        server.get(scene + "?revision=5").refused(404, null, "newest is 4");
        server.post(scene + "/revert", "{'revision':0}").refused(410, null, "not kept");
        server.post(scene + "/revert", "{'revision':1}", "If-Match", "\"3\"").refused(412, null, "4");
    }

    @OnEachStore
    void aRevertWritesOnlyWhatDiffers(TestStore.Kind kind) {
        TestServer server = Servers.on(kind);
        String scene = Client.newScene();
        long before =
                server.post(scene + "/nodes", "[{'id':'still'},{'id':'moved'}]").revision();
        String seen = "\""
                + server.patch(scene + "/nodes/moved", "{'position':[1,0,0]}").revision() + "\"";

        server.post(scene + "/revert", "{'revision':" + before + "}").ok();

        server.patch(scene + "/nodes/still", "{}", "If-Match", seen).ok();
        server.patch(scene + "/nodes/moved", "{}", "If-Match", seen).expect(412);
    }
}
