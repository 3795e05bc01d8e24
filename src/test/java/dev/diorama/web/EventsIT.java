package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.store.Commit;
import dev.diorama.store.SceneLog;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EventsIT extends Scenario {
    private final String route = scene + "/events";

    @Test
    void aMissingSceneIsWaitedForAndEachRevisionIsAChange() {
        try (EventClient events = new EventClient(api, route)) {
            long first = create("{'id':'crate'}");
            patch("crate", "{'scale':'big'}").expect(422);
            long second = api.post(scene + "/transforms?durable=false", "{'ids':['crate'],'positions':[1,2,3]}")
                    .revision();
            assertThat(events.expect("change").id()).isEqualTo("" + first);
            JsonNode moved = events.expect("change").data();
            assertThat(moved.get("revision").longValue()).isEqualTo(second);
            assertThat(moved.get("previous").longValue()).isEqualTo(first);
            assertThat(moved.get("posesOnly").booleanValue()).isTrue();

            api.delete(scene).ok();
            assertThat(events.expect("change").data().get("deleted").booleanValue())
                    .isTrue();
            long again = create("{'id':'crate'}");
            assertThat(events.expect("change").revision()).isEqualTo(again);
        }
    }

    @Test
    void aSceneThatIsMadeAnewBeforeItsDeletionIsNoticedIsStillToldAsDeleted() {
        String nodes = "[{'id':'gate','zone':{'shape':'sphere','radius':5}},{'id':'crate'," + BOX + "}]";
        long first = create(nodes);
        try (EventClient events = new EventClient(api, route)) {
            events.expect("inside");
            // Straight in the store, as another instance does it, so that nothing wakes the feed.
            TestServer.shared()
                    .bean("sceneLog", SceneLog.class)
                    .commit(
                            scene.substring("/scenes/".length()),
                            true,
                            commit -> commit.move(new Commit.ToTrash(true)));
            long again = create(nodes);
            assertJson(events.expect("leave gate crate", "change").data(), "{'revision':" + first + ",'deleted':true}");
            assertThat(events.expect("change", "enter gate crate").revision()).isEqualTo(again);
        }
    }

    @Test
    void aListenerResumesWithNoGapAndNoRepeat() {
        long[] revisions = IntStream.range(0, 4).mapToLong(i -> create("{}")).toArray();
        try (EventClient byQuery = new EventClient(api, route + "?after=" + revisions[2]);
                EventClient byHeader = new EventClient(api, route + "?after=0", "Last-Event-ID", "" + revisions[1]);
                EventClient fresh = new EventClient(api, route)) {
            long live = create("{}");
            assertThat(Stream.generate(byHeader::next).limit(3).map(EventClient.Event::revision))
                    .containsExactly(revisions[2], revisions[3], live);
            assertThat(Stream.generate(byQuery::next).limit(2).map(EventClient.Event::revision))
                    .containsExactly(revisions[3], live);
            assertThat(fresh.next().revision()).isEqualTo(live);
        }
        api.get(route, "Last-Event-ID", "yesterday").refused(400, null, "Last-Event-ID");
        api.get(route + "?after=-1").refused(422, null, "after");
    }

    @Test
    void clicksAndDragsArePassedOnAsText() {
        create("{'id':'crate'}");
        try (EventClient events = new EventClient(api, route)) {
            String click = "'node':'data: 箱','point':[0.5,1.5,2.5],'normal':[0,1,0]}";
            changingNothing(() -> api.post(route, "{'type':'click'," + click)).expect(204);
            api.post(route, "{'type':'drag','node':'crate','phase':'over'}").refused(422, "/phase", "over");
            api.post(route, "{'type':'drag','node':'crate','phase':'end','position':[1,2,3]}")
                    .expect(204);
            assertJson(events.expect("click").data(), "{" + click);
            assertNumbers(events.expect("drag").data().get("position"), 1, 2, 3);
        }
    }
}
