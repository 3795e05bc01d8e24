package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.model.TestGlb;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;

/** The client holds every answer against api.yaml, so a 500, or a NaN in what is read back, fails these. */
class FuzzIT extends Scenario {
    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 300);

    private static final List<String> NUMBERS = List.of(
            "0",
            "-0.0",
            "1",
            "-1",
            "0.5",
            "3",
            "179.9999999",
            "1e30",
            "-1e30",
            "1e15",
            "1e-15",
            "1e-30",
            "1e-300",
            "5e-324");
    private static final List<String> ODD = List.of(
            "null",
            "true",
            "''",
            "'a'",
            "'b'",
            "'m'",
            "'b:1'",
            "'\\ud800'",
            "[]",
            "{}",
            "[[]]",
            "[null]",
            "[0,0,0]",
            "{'id':null}",
            "2147483648",
            "1e999",
            "1e-99999999999",
            "9".repeat(400));

    private static final List<String> NODES = List.of(
            "{'position':[1,2,3],'rotation':[0,0,0,1],'scale':[1,1,1],'tags':['a'],'data':{'a':[1]},'name':'a'}",
            "{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1],'cull':'never'}",
            "{'parent':'a','keep':'world'}",
            "{'parent':null,'scale':2,'visible':true}",
            "{'worldPosition':[1,2,3],'worldRotation':[0,1,0,1],'eulerDeg':[1,2,3],'eulerOrder':'XYZ'}",
            "{'lookAt':{'target':[1,2,3],'up':[0,1,0],'forward':'+y'}}",
            "{'translateBy':[1,2,3],'rotateBy':{'axis':[0,1,0],'angleDeg':9},'space':'world'}",
            "{'mesh':{'shape':'torus','radius':2,'tube':1},'material':{'color':[1,1,1,1],'wireframe':true,'lineWidth':2}}",
            "{'mesh':{'shape':'box','size':[1,2,3]},'material':{'emissive':[1,1,1],'roughness':1,'opacity':1}}",
            "{'mesh':{'shape':'arrow','length':1,'radius':1},'children':['a']}",
            "{'mesh':{'id':'m'},'light':{'type':'spot','intensity':1,'range':1,'innerConeDeg':1,'outerConeDeg':2}}",
            "{'camera':{'fovYDeg':50,'near':1,'far':9}}",
            "{'camera':{'orthoHeight':2,'near':null,'far':null}}",
            "{'camera':{'intrinsics':{'fx':9,'fy':9,'cx':4,'cy':4,'width':8,'height':8},'axes':'opencv'}}",
            "{'model':{'asset':'fuzzed','hash':null}}");
    private static final List<String> IDS = List.of("a", "b", "c");

    private final Random random = new Random(SEED);

    @Test
    void noBodyCausesAFault() {
        api.put("/assets/fuzzed", TestGlb.textured().bytes()).ok();
        int taken = 0;
        for (int round = 0; round < ROUNDS; round++) {
            if (round % 50 == 0) {
                startAfresh();
            }
            Answer answer = randomWrite();
            assertThat(answer.status()).as(answer.text()).isLessThan(500);
            if (answer.status() < 300) {
                taken++;
                api.get(path(pick(IDS)));
                api.get(scene + "/draw-list" + (random.nextBoolean() ? "" : "?camera=" + pick(IDS)));
            }
            if (round % 10 == 0) {
                api.get(scene + "/render.png?width=8&height=8").ok();
            }
        }
        assertThat(taken).isBetween(ROUNDS / 10, ROUNDS * 9 / 10);
    }

    @Test
    void noQueryCausesAFault() {
        startAfresh();
        int taken = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String route = pick(List.of("/draw-list?", "/draw-list?", "/render.png?width=8&height=8", "/nodes?"));
            List<String> names = route.startsWith("/nodes")
                    ? List.of("limit", "cursor", "parent", "under", "revision", "time")
                    : List.of(
                            "eye",
                            "target",
                            "up",
                            "fovYDeg",
                            "orthoHeight",
                            "near",
                            "far",
                            "frame",
                            "camera",
                            "maxItems",
                            "background");
            String query = Stream.generate(() -> pick(names))
                    .limit(3)
                    .distinct()
                    .map(name -> "&" + name + "=" + UriUtils.encode(queryValue(name), UTF_8))
                    .collect(Collectors.joining());
            Answer answer = api.send(HttpRequest.newBuilder(URI.create(api.url("/api/v1" + scene + route + query)))
                    .build());
            assertThat(answer.status()).as(query).isLessThan(500);
            taken += answer.status() == 200 ? 1 : 0;
        }
        assertThat(taken).isBetween(ROUNDS / 20, ROUNDS * 9 / 10);
    }

    private void startAfresh() {
        api.delete(scene);
        api.put(scene + "/meshes/m", "{'positions':[0,0,0,1,0,0,0,1,0]}").ok();
        create("[{'id':'a'," + BOX + ",'children':[{'id':'b','mesh':{'id':'m'}}]},{'id':'c','camera':{}}]");
    }

    private Answer randomWrite() {
        String id = pick(IDS);
        return switch (random.nextInt(12)) {
            case 0 -> send("PUT", "/nodes/" + id, mutated(pick(NODES)));
            case 1 -> send("POST", "/nodes", mutated("[{'children':[" + pick(NODES) + "]}]"));
            case 2 -> send("POST", "/batch", mutated("{'ops':[{'op':'put','id':'a','node':" + pick(NODES) + "}]}"));
            case 3 -> send("POST", "/transforms", mutated("{'ids':['a'],'rotations':[0,0,0,1],'scales':[1,1,1]}"));
            case 4 -> send("PUT", "", mutated("{'background':[0,0,0],'exposure':1,'clock':{'time':1,'speed':1}}"));
            case 5 -> send("PUT", "/meshes/m", mutated("""
                    {'mode':'polygon','positions':[0,0,0,1,0,0,1,1,0,0,1,0],'indices':[0,1,2,3],'activeCount':4,
                     'normals':[0,0,1,0,0,1,0,0,1,0,0,1]}"""));
            case 6 ->
                send(
                        "PUT",
                        "/meshes/m",
                        damaged(new Bytes("DIOM")
                                .u32(0, 8, 1, 1, -1)
                                .f32(1, 2, 3)
                                .u32(0)
                                .toArray()));
            case 7 ->
                send(
                        "POST",
                        "/transforms",
                        damaged(Bytes.poses(3 | 8, id).f32(1, 2, 3, 0, 0, 0, 1).toArray()));
            case 8 -> send("PATCH", "/nodes/" + id, damaged(Client.bytes(pick(NODES))));
            default -> send("PATCH", "/nodes/" + id, mutated(pick(NODES)));
        };
    }

    /** Checks the answer alone: the service takes some oddities that api.yaml does not promise. */
    private Answer send(String method, String path, byte[] body) {
        return api.send(HttpRequest.newBuilder(URI.create(api.url("/api/v1" + scene + path)))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build());
    }

    private byte[] mutated(String json) {
        return Client.bytes(mutated(Answer.parse(json)));
    }

    private String mutated(JsonNode json) {
        if (random.nextInt(40) == 0) {
            return pick(ODD);
        }
        if (json.isArray()) {
            return array(json.size(), i -> mutated(json.get(i)));
        }
        if (json.isObject()) {
            return json.propertyStream()
                    .map(field -> "'" + field.getKey() + "':" + mutated(field.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        return json.isNumber() && random.nextInt(4) == 0 ? pick(NUMBERS) : json.toString();
    }

    private byte[] damaged(byte[] body) {
        body[random.nextInt(body.length)] = (byte) (random.nextBoolean() ? 0 : random.nextInt());
        return random.nextInt(4) == 0 ? Arrays.copyOf(body, random.nextInt(body.length + 4)) : body;
    }

    private String queryValue(String name) {
        if (random.nextInt(12) == 0) {
            return pick(ODD);
        }
        return switch (name) {
            case "eye", "target", "up", "background" -> pick(NUMBERS) + "," + pick(NUMBERS) + "," + pick(NUMBERS);
            case "frame", "camera", "parent", "under" -> pick(IDS);
            case "cursor" ->
                Base64.getUrlEncoder()
                        .encodeToString(pick(List.of("-1", "99999", "a/b", "/")).getBytes(UTF_8));
            default -> pick(NUMBERS);
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
