package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A test with a scene of its own on the shared server. */
abstract class Scenario {
    static final String BOX = "'mesh':{'shape':'box'}";
    static final double HALF_ROOT = Math.sqrt(0.5);

    final Client api;
    final String scene = Client.newScene();

    Scenario() {
        this(TestServer.shared());
    }

    Scenario(Client api) {
        this.api = api;
    }

    Answer post(String nodes) {
        return api.post(scene + "/nodes", nodes);
    }

    long create(String nodes) {
        return post(nodes).expect(201).revision();
    }

    Answer patch(String id, String patch) {
        return api.patch(path(id), patch);
    }

    Answer batch(String ops) {
        return api.post(scene + "/batch", "{'ops':[" + ops + "]}");
    }

    String path(String id) {
        return scene + "/nodes/" + UriUtils.encode(id, UTF_8);
    }

    JsonNode node(String id) {
        return api.get(path(id)).json();
    }

    List<String> ids(String query) {
        return api.get(scene + "/nodes?" + query).each("id");
    }

    /** The path of an asset that no other test uses. */
    String asset(String name) {
        return "/assets/" + assetId(name);
    }

    String assetId(String name) {
        return sceneId() + "-" + name;
    }

    String sceneId() {
        return scene.substring(scene.lastIndexOf('/') + 1);
    }

    /** Sends a request, and checks that it left the scene as it was, or as missing as it was. */
    Answer changingNothing(Supplier<Answer> request) {
        String before = state();
        Answer answer = request.get();
        assertThat(state()).as("the scene after the answer %s", answer.text()).isEqualTo(before);
        return answer;
    }

    private String state() {
        Answer settings = api.get(scene);
        if (settings.status() == 404) {
            return "missing";
        }
        ObjectNode json = (ObjectNode) settings.json();
        json.withObject("/clock").remove("time");
        return json
                + api.get(scene + "/nodes").text()
                + api.get(scene + "/meshes").text();
    }

    static void assertNumbers(JsonNode array, double... expected) {
        assertThat(Answer.numbers(array)).containsExactly(expected, within(1e-9));
    }

    /** A quaternion and its negative are the same rotation. */
    static void assertRotation(JsonNode array, double... expected) {
        double[] actual = Answer.numbers(array);
        double sign = Math.signum(
                IntStream.range(0, 4).mapToDouble(i -> actual[i] * expected[i]).sum());
        assertThat(DoubleStream.of(actual).map(part -> part * sign).toArray()).containsExactly(expected, within(1e-9));
    }

    static void assertJson(JsonNode actual, String expected) {
        assertThat(actual).isEqualTo(Answer.parse(expected));
    }

    static void assertBounds(JsonNode bounds, double... minAndMax) {
        assertNumbers(bounds.required("min"), Arrays.copyOfRange(minAndMax, 0, 3));
        assertNumbers(bounds.required("max"), Arrays.copyOfRange(minAndMax, 3, 6));
    }

    static Matrix4d matrix(JsonNode array) {
        return new Matrix4d().set(Answer.numbers(array));
    }

    /** A JSON array of so many elements. */
    static String array(int length, IntFunction<String> element) {
        return IntStream.range(0, length).mapToObj(element).collect(Collectors.joining(",", "[", "]"));
    }
}
