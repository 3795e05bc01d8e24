package dev.diorama.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.bench.Layout;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
        return server.sendUnchecked(request(route)
                        .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                        .build())
                .revision();
    }

    Answer get(String route) {
        return server.sendUnchecked(request(route).build()).ok();
    }

    URI stream() {
        return URI.create("ws://localhost:" + server.port() + "/api/v1" + path + "/stream");
    }

    private HttpRequest.Builder request(String route) {
        return HttpRequest.newBuilder(URI.create(server.url("/api/v1" + path + route)))
                .timeout(Duration.ofMinutes(5));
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
