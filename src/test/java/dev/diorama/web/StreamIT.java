package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.http.WebSocketHandshakeException;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class StreamIT extends Scenario {
    private static final String FRONT = "'eye':[0,0,50],'target':[0,0,0],'near':1,'far':100";

    private final StreamClient stream = StreamClient.json(api, scene);

    @AfterEach
    void close() {
        stream.close();
    }

    @Test
    void theFirstFrameIsTheWholeDrawList() {
        long revision = create("[{'id':'a'," + BOX + "},{'id':'b','mesh':{'shape':'sphere','radius':2}}]");
        stream.expectSilence();
        JsonNode frame = stream.view(FRONT).nextFrame();
        JsonNode list = api.get(scene + "/draw-list?eye=0,0,50&target=0,0,0&near=1&far=100")
                .json();

        assertJson(
                ((ObjectNode) frame.deepCopy()).retain("frame", "reset", "revision", "remove"),
                "{'frame':1,'reset':true,'revision':" + revision + ",'remove':[]}");
        assertThat(frame.get("upsert")).containsExactlyInAnyOrderElementsOf(list.get("items"));
        for (String field : List.of("view", "projection", "camera", "settings", "lights", "stats")) {
            assertThat(frame.get(field)).as(field).isEqualTo(list.get(field));
        }
    }

    @Test
    void laterFramesHoldOnlyWhatChanged() {
        create("[{'id':'a'," + BOX + "},{'id':'b'," + BOX + "}]");
        stream.view(FRONT).nextFrame();

        patch("a", "{'position':[1,0,0]}").ok();
        JsonNode moved = stream.nextFrame();
        assertThat(upserted(moved)).containsExactly("a");
        assertThat(moved.get("reset").asBoolean()).isFalse();
        assertThat(moved.propertyNames()).doesNotContain("settings", "lights", "camera");

        patch("a", "{'position':[500,0,0]}").ok();
        assertThat(stream.nextFrame().get("remove")).containsExactly(moved.at("/upsert/0/key"));

        api.put(scene, "{'exposure':2}").ok();
        JsonNode exposed = stream.nextFrame();
        assertThat(exposed.at("/settings/exposure").asInt()).isEqualTo(2);
        assertThat(upserted(exposed)).isEmpty();

        create("{'id':'lamp','light':{'type':'point'}}");
        assertThat(stream.nextFrame().at("/lights/0/node").asString()).isEqualTo("lamp");
    }

    @Test
    void whatDoesNotChangeThePictureSendsNothing() {
        create("[{'id':'a'," + BOX + "},{'id':'outside','position':[500,0,0]," + BOX + "}]");
        stream.view(FRONT).nextFrame();

        patch("a", "{'name':'x','data':1,'position':[0,0,0]}").ok();
        patch("outside", "{'position':[600,0,0]}").ok();
        create("{'id':'empty'}");
        post("{'id':'a'}").expect(409);
        stream.view(FRONT).expectSilence();

        api.delete(path("a")).ok();
        assertThat(stream.nextFrame().get("frame").asInt()).isEqualTo(2);
    }

    @Test
    void aViewerThatStopsAnsweringSkipsAheadAndDelaysNobody() {
        create(array(10, i -> "{'id':'n" + i + "'," + BOX + "}"));
        try (StreamClient brisk = StreamClient.json(api, scene)) {
            brisk.view(FRONT).nextFrame();
            stream.view(FRONT).next();
            for (int step = 2; step <= 20; step++) {
                patch("n0", "{'position':[" + step + ",0,0]}").ok();
                assertThat(brisk.nextFrame().at("/upsert/0/world/12").asInt()).isEqualTo(step);
                if (step <= 8) {
                    assertThat(stream.next().get("frame").asInt()).isEqualTo(step);
                }
            }
        }
        create("[{'id':'passing'," + BOX + "},{'id':'new'," + BOX + "}]");
        api.delete(path("passing")).ok();
        long newest = api.delete(path("n1")).revision();
        stream.expectSilence();

        JsonNode frame = stream.acknowledge(1).next();
        assertThat(List.of(frame.get("frame").asLong(), frame.get("revision").asLong()))
                .containsExactly(9L, newest);
        assertThat(upserted(frame)).containsExactlyInAnyOrder("n0", "new");
        assertJson(frame.get("remove"), "['n1/0']");
        stream.acknowledge(9).expectSilence();
    }

    @Test
    void aLateViewerGetsTheCurrentStateAndNoReplay() {
        create("[{'id':'a'," + BOX + "},{'id':'b'," + BOX + "}]");
        int movesAtOnce = 100_000 / 20;
        for (int x = 1; x <= 20; x++) {
            String ids = Collections.nCopies(movesAtOnce, "'a'").toString();
            String positions = Collections.nCopies(movesAtOnce, x + ",0,0").toString();
            api.post(scene + "/transforms", "{'ids':" + ids + ",'positions':" + positions + "}")
                    .ok();
        }
        api.delete(path("b")).ok();

        try (StreamClient late = StreamClient.json(api, scene)) {
            JsonNode frame = late.view(FRONT).nextFrame();
            assertThat(upserted(frame)).containsExactly("a");
            assertThat(frame.at("/upsert/0/world/12").asInt()).isEqualTo(20);
            late.expectSilence();
        }
    }

    @Test
    void aMissingSceneIsWaitedForAndSoIsADeletedOne() {
        stream.view("").expectSilence();
        api.get(scene).expect(404);
        create("{'id':'a'," + BOX + "}");
        assertThat(upserted(stream.nextFrame())).containsExactly("a");

        api.delete(scene).ok();
        JsonNode emptied = stream.nextFrame();
        assertThat(emptied.get("reset").asBoolean()).isTrue();
        assertThat(upserted(emptied)).isEmpty();

        create("{'id':'b','position':[900,0,0]," + BOX + "}");
        JsonNode again = stream.nextFrame();
        assertThat(upserted(again)).containsExactly("b");
        assertNumbers(again.at("/camera/target"), 900, 0, 0);
    }

    @Test
    void aViewWithNoCameraFramesOnceWhenGeometryAppears() {
        create("{'id':'empty'}");
        stream.view("").nextFrame();
        create("{'id':'a','position':[40,0,0]," + BOX + "}");
        JsonNode framed = stream.nextFrame();
        assertNumbers(framed.at("/camera/target"), 40, 0, 0);

        patch("a", "{'position':[40.25,0,0]}").ok();
        assertThat(stream.nextFrame().get("view")).isEqualTo(framed.get("view"));
        assertNumbers(stream.view("").nextFrame().at("/camera/target"), 40.25, 0, 0);
    }

    @Test
    void eachViewerHasItsOwnCamera() {
        create("[{'id':'a'," + BOX + "},{'id':'b','position':[500,0,0]," + BOX + "}]");
        try (StreamClient other = StreamClient.json(api, scene)) {
            assertThat(upserted(stream.view(FRONT).nextFrame())).containsExactly("a");
            other.view("'camera':'eye'");
            assertRefused(other.next(), 404, "'eye'");

            create("{'id':'eye','position':[500,0,9],'camera':{}}");
            assertThat(upserted(other.nextFrame())).containsExactly("b");
            patch("eye", "{'position':[0,0,9]}").ok();
            JsonNode followed = other.nextFrame();
            assertThat(upserted(followed)).containsExactly("a");
            assertJson(followed.get("remove"), "['b/0']");
            stream.expectSilence();
        }
    }

    @Test
    void writesOverTheSocketAreAnsweredInOrder() {
        String[] ids = IntStream.range(0, 2000).mapToObj(i -> "📦" + i).toArray(String[]::new);
        long created = create(array(ids.length, i -> "{'id':'" + ids[i] + "'}"));
        double[] scales = DoubleStream.generate(() -> 3).limit(3L * ids.length).toArray();

        stream.send("{'type':'transforms','ids':" + array(ids.length, i -> "'" + ids[i] + "'") + ",'positions':"
                        + array(ids.length, i -> i + ",1,2") + "}")
                .send(Bytes.poses(1, "nobody").f64(1, 2, 3).toArray())
                .send(Bytes.poses(4, ids).f64(scales).toArray());

        long first = stream.next().get("revision").asLong();
        assertRefused(stream.next(), 404, "'nobody'");
        assertJson(
                stream.next(), "{'type':'written','revision':" + api.get(scene).revision() + "}");
        assertThat(first).isStrictlyBetween(created, api.get(scene).revision());
        assertNumbers(node("📦1999").get("position"), 1999, 1, 2);
        assertNumbers(node("📦1999").get("scale"), 3, 3, 3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            hello                             | 400 | not valid JSON
            []                                | 422 | an object
            {}                                | 422 | 'type'
            {'type':'veiw'}                   | 422 | Did you mean 'view'?
            {'type':'\\ud83d'}                | 422 | Unknown type
            {'type':'view','eye':[1,2]}       | 422 | 'eye'
            {'type':'view','fov':40}          | 422 | 'fovYDeg'
            {'type':'view','near':2,'far':1}  | 422 | less than 'far'
            {'type':'view','width':99999}     | 413 | image-side
            {'type':'ack','frame':2}          | 422 | 'frame'
            {'type':'transforms','ids':'a'}   | 422 | an array
            {'ids':'a','type':'transforms'}   | 422 | an array
            {'type':'transforms','ids':[]} 1  | 400 | goes on
            {'type':'ack','type':'view'}      | 400 | Duplicate
            """)
    void aBadMessageIsAnsweredAndChangesNothing(String message, int status, String words) {
        create("{'id':'a'," + BOX + "}");
        JsonNode first = stream.view("").nextFrame();
        assertRefused(stream.send(message).next(), status, words);

        patch("a", "{'position':[0.25,0,0]}").ok();
        assertThat(stream.nextFrame().get("view")).isEqualTo(first.get("view"));
    }

    @Test
    void anotherSitesPageCannotConnect() {
        assertThatThrownBy(() -> StreamClient.json(api, scene, "Origin", "http://other.example"))
                .cause()
                .isInstanceOfSatisfying(
                        WebSocketHandshakeException.class,
                        refused ->
                                assertThat(refused.getResponse().statusCode()).isEqualTo(403));
    }

    private static List<String> upserted(JsonNode frame) {
        return frame.get("upsert")
                .valueStream()
                .map(item -> item.get("node").asString())
                .toList();
    }

    private static void assertRefused(JsonNode reply, int status, String words) {
        assertJson(
                ((ObjectNode) reply.deepCopy()).retain("type", "status"), "{'type':'error','status':" + status + "}");
        assertThat(reply.get("detail").asString()).contains(words);
    }
}
