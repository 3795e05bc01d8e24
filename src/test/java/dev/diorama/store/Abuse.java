package dev.diorama.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What one careless client does to the service. */
final class Abuse {
    private Abuse() {}

    /** Sends the head of a request, with the length of a body that is left to the caller. */
    static Socket open(Client server, String route, long bodyBytes) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        String head = route.replace(" ", " /api/v1") + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + bodyBytes;
        socket.getOutputStream().write((head + "\r\n\r\n").getBytes(UTF_8));
        return socket;
    }

    static String list(int from, int to, IntFunction<String> item) {
        return IntStream.range(from, to).mapToObj(item).collect(Collectors.joining(",", "[", "]"));
    }

    /** Each has a mesh of its own. */
    static String capsules(int from, int to) {
        return "{'ops':"
                + list(
                        from,
                        to,
                        i -> "{'op':'patch','id':'n" + i + "','node':{'mesh':{'shape':'capsule','radius':0.25,'height':"
                                + (1 + i / 1000.0) + "}}}")
                + "}";
    }

    static String chain(int length) {
        return list(
                0,
                length,
                i -> "{'id':'n" + i + "','parent':" + (i == 0 ? "null" : "'n" + (i - 1) + "'")
                        + ",'position':[1,0,0],'rotation':[0,0.6,0,0.8],'mesh':{'shape':'box'}}");
    }

    /** Unchecked against {@code api.yaml}, which takes long for a large body. */
    static Answer send(Client server, String method, String path, byte[] body) {
        return server.sendUnchecked(HttpRequest.newBuilder(URI.create(server.url("/api/v1" + path)))
                .timeout(Duration.ofMinutes(2))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build());
    }

    static Answer post(Client server, String path, String json) {
        return send(server, "POST", path, json.replace('\'', '"').getBytes(UTF_8));
    }

    static Answer get(Client server, String path) {
        return send(server, "GET", path, new byte[0]);
    }
}
