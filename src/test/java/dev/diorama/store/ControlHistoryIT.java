package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.EventClient;
import dev.diorama.web.TestServer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ControlHistoryIT {
    private static final String SCENE = "/scenes/belt";
    private static final String CONTROLS = SCENE + "/controls";

    @Test
    void valuesThinLikePosesAndAnotherInstanceTellsOfEachInOrder() {
        TestStore store = TestStore.Kind.POSTGRESQL.create();
        Map<Long, String> states = new HashMap<>();
        long checked;
        long last = 0;
        try (TestServer writer = store.start("--diorama.history-size=40KB");
                TestServer second = store.start("--diorama.history-size=40KB")) {
            writer.put(CONTROLS + "/note", "{'type':'readout'}").ok();
            writer.put(CONTROLS + "/go", "{'type':'button'}").ok();
            long layout = writer.put(CONTROLS + "/on", "{'type':'checkbox'}").revision();
            states.put(layout, writer.get(CONTROLS).text());
            checked = writer.patch(CONTROLS + "/on", "{'value':true}").revision();
            states.put(checked, writer.get(CONTROLS).text());
            List<String> expected = new ArrayList<>();
            List<String> heard = new ArrayList<>();
            try (EventClient events = new EventClient(second, SCENE + "/events")) {
                for (int step = 0; step < 50; step++) {
                    String text = ("" + step).repeat(480);
                    last = writer.patch(CONTROLS + "/note?durable=false", "{'value':'" + text + "'}")
                            .revision();
                    writer.post(CONTROLS + "/go/press", "").ok();
                    states.put(last, writer.get(CONTROLS).text());
                    expected.addAll(List.of(text + "@" + last, "true@" + last));
                    while (heard.size() < expected.size()) {
                        EventClient.Event event = events.next();
                        if (event.name().equals("control")) {
                            heard.add(event.data().get("value").asString() + "@" + event.revision());
                        }
                    }
                }
            }
            assertThat(heard).isEqualTo(expected);
            Eventually.holds(
                    () -> writer.get(SCENE + "/revisions").each("revision").size() < 30);
            assertThat(writer.get(SCENE + "/revisions").each("revision")).contains("" + layout, "1");
            Eventually.compacted(store, "belt");
            assertThat(store.sql("select count(*) from records where kind = 1"))
                    .as("snapshots")
                    .isPositive();
        }

        try (TestServer server = store.start();
                EventClient resumed = new EventClient(server, SCENE + "/events?after=" + (checked - 1))) {
            for (String revision : server.get(SCENE + "/revisions").each("revision")) {
                if (Long.parseLong(revision) >= checked - 1) {
                    assertThat(server.get(CONTROLS + "?revision=" + revision).text())
                            .isEqualTo(states.get(Long.valueOf(revision)));
                }
            }
            List<String> told = new ArrayList<>();
            while (!told.contains("note@" + last)) {
                EventClient.Event event = resumed.next();
                if (event.name().equals("control")) {
                    told.add(event.data().get("id").asString() + "@" + event.revision());
                }
            }
            assertThat(told).startsWith("on@" + checked).doesNotHaveDuplicates();
            server.patch(CONTROLS + "/on", "{'value':false}", "If-Match", "\"" + (checked - 1) + "\"")
                    .expect(412);
            server.patch(CONTROLS + "/on", "{'value':false}", "If-Match", "\"" + checked + "\"")
                    .ok();
        }
    }
}
