package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Calls the API on a loopback port. Paths are under {@code /api/v1}. In JSON given as text, a single quote stands for
 * a double one. Every answer, and every request that succeeds, is checked against {@code api.yaml}.
 */
public class Client {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final AtomicInteger SCENES = new AtomicInteger();

    private final int port;

    public Client(int port) {
        this.port = port;
    }

    /** The path of a scene that no other test uses. */
    public static String newScene() {
        return "/scenes/test" + SCENES.incrementAndGet();
    }

    public int port() {
        return port;
    }

    /** The address of a path that is not under the API's base, such as {@code /view/demo}. */
    public String url(String path) {
        return "http://localhost:" + port + path;
    }

    public Answer get(String path, String... headers) {
        return send("GET", path, new byte[0], headers);
    }

    public Answer post(String path, String json, String... headers) {
        return send("POST", path, bytes(json), headers);
    }

    public Answer put(String path, String json, String... headers) {
        return send("PUT", path, bytes(json), headers);
    }

    public Answer put(String path, byte[] file, String... headers) {
        return send("PUT", path, file, headers);
    }

    public Answer patch(String path, String json, String... headers) {
        return send("PATCH", path, bytes(json), headers);
    }

    public Answer delete(String path, String... headers) {
        return send("DELETE", path, new byte[0], headers);
    }

    /** {@code headers} are names and values in turn. Like curl, it calls every body a form unless told otherwise. */
    public Answer send(String method, String path, byte[] body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url("/api/v1" + path)))
                .timeout(Duration.ofMinutes(2))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        if (body.length > 0) {
            request.header("Content-Type", "application/x-www-form-urlencoded");
        }
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        Answer answer = send(request.build());
        if (answer.status() < 400) {
            ApiDescription.checkRequest(request.build(), body);
        }
        return answer;
    }

    public Answer send(HttpRequest request) {
        Answer answer = sendUnchecked(request);
        ApiDescription.checkAnswer(answer);
        return answer;
    }

    /** For loops whose pace matters, and which the check against {@code api.yaml} would slow down. */
    public Answer sendUnchecked(HttpRequest request) {
        try {
            return new Answer(HTTP.send(request, HttpResponse.BodyHandlers.ofByteArray()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    static byte[] bytes(String json) {
        return json.replace('\'', '"').getBytes(UTF_8);
    }
}
