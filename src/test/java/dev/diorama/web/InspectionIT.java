package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What a tool can ask beyond the picture: judged boxes, watched nodes, and one node without a 404. */
class InspectionIT {
    private static final TestServer SERVER = TestServer.shared();

    @Test
    void boxesAreJudgedFromTheTopAndNotEnteredWhenOutside() {
        SERVER.post("/scenes/judged/nodes", """
                [{'id':'pair','children':[{'id':'seen','mesh':{'shape':'box'}},
                    {'id':'aside','position':[50,0,0],'children':[{'id':'within','mesh':{'shape':'box'}}]}]},
                 {'id':'hidden','visible':false,'mesh':{'shape':'box'}}, {'id':'empty'}]""").ok();
        String path = "/scenes/judged/bounds?eye=0,0,5&target=0,0,0";

        JsonNode all = SERVER.get(path).json();
        JsonNode first = SERVER.get(path + "&limit=1").json();

        assertThat(all.get("boxes")
                        .valueStream()
                        .map(box -> box.get("node").asString() + " "
                                + box.get("verdict").asString()))
                .containsExactly("pair crossing", "seen inside", "aside outside");
        assertThat(all.at("/boxes/2/min/0").asDouble()).isEqualTo(49.5);
        assertThat(all.get("truncated").asBoolean()).isFalse();
        assertThat(first.get("boxes")).hasSize(1);
        assertThat(first.get("truncated").asBoolean()).isTrue();
    }

    @Test
    void theKeptBoxesOfAWideSceneAreItsDrawList() {
        SERVER.post(
                        "/scenes/judged-wide/nodes",
                        IntStream.range(0, 300)
                                .mapToObj(i -> "{'mesh':{'shape':'box'},'position':[%d,%d,0]}"
                                        .formatted(i % 20 * 2, i / 20 * 2))
                                .collect(Collectors.joining(",", "[", "]")))
                .ok();
        String view = "?eye=5,5,12&target=5,5,0";

        JsonNode boxes = SERVER.get("/scenes/judged-wide/bounds" + view).json().get("boxes");

        assertThat(boxes).anyMatch(box -> !box.has("node")).hasSizeLessThan(300);
        assertThat(boxes.valueStream()
                        .filter(box -> box.has("node")
                                && !box.get("verdict").asString().equals("outside"))
                        .map(box -> box.get("node").asString()))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(SERVER.get("/scenes/judged-wide/draw-list" + view)
                        .json()
                        .get("items")
                        .findValuesAsString("node"));
    }

    @Test
    void aWatchedNodeAndEveryRevisionCauseFramesThoughNothingIsInView() {
        SERVER.post("/scenes/watched/nodes", "[{'id':'far','position':[9,0,0]},{'id':'other'}]")
                .ok();
        try (StreamClient watcher = StreamClient.json(SERVER, "/scenes/watched").view("'watch':['far','missing']");
                StreamClient inspector =
                        StreamClient.json(SERVER, "/scenes/watched").view("'everyRevision':true")) {
            assertThat(watcher.nextFrame().get("watched").findValuesAsString("node"))
                    .containsExactly("far");
            assertThat(inspector.nextFrame().has("watched")).isFalse();

            long unseen =
                    SERVER.patch("/scenes/watched/nodes/other", "{'name':'x'}").revision();
            assertThat(inspector.nextFrame().get("revision").asLong()).isEqualTo(unseen);
            SERVER.patch("/scenes/watched/nodes/far", "{'position':[7,0,0]}").ok();
            assertThat(watcher.nextFrame().at("/watched/0/world/12").asDouble()).isEqualTo(7);
            SERVER.delete("/scenes/watched/nodes/far").ok();
            assertThat(watcher.nextFrame().required("watched")).isEmpty();

            watcher.view("'watch':[" + "'a',".repeat(64) + "'b']");
            assertThat(watcher.next().get("detail").asString()).contains("64 nodes at most");
        }
    }

    @Test
    void theListFindsOneNodeAndCutsItsChildren() {
        SERVER.post("/scenes/found/nodes", "{'id':'top','children':[{'id':'a'},{'id':'b'}]}")
                .ok();

        assertThat(SERVER.get("/scenes/found/nodes?id=top&maxChildren=1")
                        .json()
                        .at("/items/0/children")
                        .toString())
                .isEqualTo("[\"a\"]");
        assertThat(SERVER.get("/scenes/found/nodes?id=a&parent=top").json().get("items"))
                .hasSize(1);
        assertThat(SERVER.get("/scenes/found/nodes?id=a&parent=").json().get("items"))
                .isEmpty();
        assertThat(SERVER.get("/scenes/found/nodes?id=nobody").json().get("items"))
                .isEmpty();
    }
}
