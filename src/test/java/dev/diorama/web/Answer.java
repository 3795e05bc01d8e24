package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.util.List;
import javax.imageio.ImageIO;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A response, with the checks that tests make of one. */
public record Answer(HttpResponse<byte[]> response) {
    /** Parses JSON in which a single quote stands for a double one. */
    public static JsonNode parse(String json) {
        return JsonMapper.shared().readTree(Client.bytes(json));
    }

    public static double[] numbers(JsonNode array) {
        assertThat(array.isArray()).as("%s is an array", array).isTrue();
        return array.valueStream().mapToDouble(JsonNode::doubleValue).toArray();
    }

    public int status() {
        return response.statusCode();
    }

    public String header(String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    public byte[] bytes() {
        return response.body();
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    public Answer expect(int status) {
        assertThat(status())
                .as(() -> response.request() + " answered " + text())
                .isEqualTo(status);
        return this;
    }

    public Answer ok() {
        assertThat(status())
                .as(() -> response.request() + " answered " + text())
                .isBetween(200, 299);
        return this;
    }

    /** The body of a successful answer. */
    public JsonNode json() {
        return JsonMapper.shared().readTree(ok().bytes());
    }

    public double[] numbers(String pointer) {
        return numbers(json().at(pointer));
    }

    public long revision() {
        return json().required("revision").longValue();
    }

    /** One field of each of the answer's {@code items}. */
    public List<String> each(String field) {
        return json().required("items")
                .valueStream()
                .map(item -> item.required(field).asString())
                .toList();
    }

    public BufferedImage image() {
        try {
            return ImageIO.read(new ByteArrayInputStream(ok().bytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Checks that this is a problem with this status and pointer, whose detail has all these words. */
    public Answer refused(int status, String pointer, String... words) {
        assertThat(expect(status).header("Content-Type")).startsWith("application/problem+json");
        JsonNode problem = JsonMapper.shared().readTree(bytes());
        assertThat(problem.required("status").intValue()).isEqualTo(status);
        assertThat(problem.has("pointer") ? problem.get("pointer").asString() : null)
                .as("the pointer of %s", problem)
                .isEqualTo(pointer);
        for (String word : words) {
            assertThat(problem.required("detail").asString()).contains(word);
        }
        return this;
    }
}
