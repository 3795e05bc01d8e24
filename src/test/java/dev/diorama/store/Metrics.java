package dev.diorama.store;

import dev.diorama.web.Client;
import java.net.URI;
import java.net.http.HttpRequest;

/** One scrape of a server's Prometheus route. */
public record Metrics(String text) {
    public static Metrics of(Client server) {
        URI route = URI.create(server.url("/actuator/prometheus"));
        return new Metrics(
                server.send(HttpRequest.newBuilder(route).build()).ok().text());
    }

    /** The status that a health group answers with. */
    public static int health(Client server, String group) {
        return server.send(HttpRequest.newBuilder(URI.create(server.url("/actuator/health/" + group)))
                        .build())
                .status();
    }

    /** The value of a series that has no labels. */
    public double value(String name) {
        return text.lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no metric " + name));
    }
}
