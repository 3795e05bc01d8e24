package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Listens to a scene's events. Once it is made, it misses none. */
public final class EventClient implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** Its id is null if it has none of its own. */
    public record Event(String name, String id, JsonNode data) {
        public long revision() {
            return data.required("revision").longValue();
        }

        /** Such as {@code enter gate robot}, or just {@code change}. */
        public String summary() {
            return data.has("zone")
                    ? name + " " + data.get("zone").asString() + " "
                            + data.get("node").asString()
                    : name;
        }
    }

    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

    /** {@code path} is that of the events, and {@code headers} are names and values in turn. */
    public EventClient(Client api, String path, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(api.url("/api/v1" + path)));
        for (int i = 0; i < headers.length; i += 2) {
            request.header(headers[i], headers[i + 1]);
        }
        CompletableFuture<HttpResponse.ResponseInfo> head = new CompletableFuture<>();
        Future<?> unused = HTTP.sendAsync(request.build(), info -> {
            head.complete(info);
            return HttpResponse.BodySubscribers.fromLineSubscriber(new Lines());
        });
        HttpResponse.ResponseInfo answer = head.orTimeout(1, TimeUnit.MINUTES).join();
        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(answer.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/event-stream");
    }

    public Event next() {
        try {
            Event event = events.poll(1, TimeUnit.MINUTES);
            assertThat(event).as("the next event").isNotNull();
            return event;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Checks the summaries of the next events, and gives the last. */
    public Event expect(String... summaries) {
        Event event = null;
        for (String summary : summaries) {
            event = next();
            assertThat(event.summary()).isEqualTo(summary);
        }
        return event;
    }

    @Override
    public void close() {
        subscription.join().cancel();
    }

    private final class Lines implements Flow.Subscriber<String> {
        private final Map<String, String> fields = new HashMap<>();

        @Override
        public void onSubscribe(Flow.Subscription given) {
            subscription.complete(given);
            given.request(Long.MAX_VALUE);
        }

        @Override
        public void onNext(String line) {
            if (!line.isEmpty()) {
                int colon = line.indexOf(':');
                fields.put(line.substring(0, colon), line.substring(colon + 1).strip());
                return;
            }
            if (fields.containsKey("data")) {
                events.add(new Event(
                        fields.get("event"),
                        fields.get("id"),
                        JsonMapper.shared().readTree(fields.get("data"))));
            }
            fields.clear();
        }

        @Override
        public void onError(Throwable failure) {
            onComplete();
        }

        @Override
        public void onComplete() {
            events.add(new Event("closed", null, Answer.parse("{}")));
        }
    }
}
