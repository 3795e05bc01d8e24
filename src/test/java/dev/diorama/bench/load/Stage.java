package dev.diorama.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.bench.Layout;
import dev.diorama.web.Client;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/** A benchmark scene on a server. Node i of the layout has the id {@code n<i>}. */
record Stage(Client server, String path, Layout layout) {
    private static final int NODES_A_REQUEST = 20_000;

    static Stage upload(Client server, Layout layout) {
        Stage stage = new Stage(server, Client.newScene(), layout);
        int count = layout.nodes().size();
        for (int first = 0; first < count; first += NODES_A_REQUEST) {
            String nodes = IntStream.range(first, Math.min(count, first + NODES_A_REQUEST))
                    .mapToObj(stage::json)
                    .collect(Collectors.joining(",", "[", "]"));
            stage.post("/nodes", nodes.replace('\'', '"').getBytes(UTF_8));
        }
        return stage;
    }

    static String id(int node) {
        return "n" + node;
    }

    /** Returns the revision. */
    long post(String route, byte[] body) {
        return JsonMapper.shared()
                .readTree(exchange("POST", path + route, body))
                .required("revision")
                .longValue();
    }

    byte[] get(String route) {
        return exchange("GET", path + route, null);
    }

    /** {@code route} is under the API's base, and not under the scene. */
    void put(String route, byte[] body) {
        exchange("PUT", route, body);
    }

    /** Fetches content, which may have been replaced since it was named. */
    void discard(String route) {
        try {
            HttpURLConnection http = open("GET", path + route);
            int status = http.getResponseCode();
            if (status != 200 && status != 404) {
                throw new IllegalStateException(route + " answered " + status);
            }
            try (InputStream answer = status == 200 ? http.getInputStream() : http.getErrorStream()) {
                answer.transferTo(OutputStream.nullOutputStream());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    URI stream() {
        return URI.create("ws://localhost:" + server.port() + "/api/v1" + path + "/stream");
    }

    /** On the caller's thread, over a kept connection. The JDK's newer client takes much of a core from the service. */
    private byte[] exchange(String method, String route, byte[] body) {
        try {
            HttpURLConnection http = open(method, route);
            if (body != null) {
                http.setDoOutput(true);
                http.getOutputStream().write(body);
            }
            if (http.getResponseCode() >= 400) {
                throw new IllegalStateException(
                        route + " answered " + new String(http.getErrorStream().readAllBytes(), UTF_8));
            }
            try (InputStream answer = http.getInputStream()) {
                return answer.readAllBytes();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private HttpURLConnection open(String method, String route) throws IOException {
        HttpURLConnection http = (HttpURLConnection)
                URI.create(server.url("/api/v1" + route)).toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestMethod(method);
        http.setReadTimeout((int) Duration.ofMinutes(5).toMillis());
        return http;
    }

    private String json(int index) {
        Layout.Node node = layout.nodes().get(index);
        return "{'id':'" + id(index) + "','position':"
                + List.of(
                        node.position().x(),
                        node.position().y(),
                        node.position().z())
                + (node.parent() == Layout.TOP ? "" : ",'parent':'" + id(node.parent()) + "'")
                + (node.hasCube() ? ",'mesh':{'shape':'box'}}" : "}");
    }
}
