package dev.diorama.web.rest.exchange;

import static java.util.Objects.requireNonNull;

import dev.diorama.edit.Upgrade;
import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonOutput;
import dev.diorama.json.Value;
import dev.diorama.service.request.Read;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.request.Write;
import dev.diorama.store.Answers;
import dev.diorama.web.wire.ReadInput;
import dev.diorama.web.wire.WarningsHeader;
import dev.diorama.web.wire.body.Query;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.context.request.ServletWebRequest;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.util.UriUtils;

/**
 * One request and its answer. Routes use this in place of Spring's binding, which would choose by {@code Content-Type}
 * and {@code Accept}, pass over unknown parameters, and cut an id at a semicolon.
 */
public final class Exchange {
    private static final int LONGEST_KEY = 255;

    private record Written(
            long revision,
            @Nullable List<String> ids,
            @Nullable Upgrade upgrade,
            @Nullable List<String> outOfLimits) {}

    public final HttpServletRequest request;
    public final HttpServletResponse response;

    private final List<String> warnings = new ArrayList<>();

    Exchange(HttpServletRequest request, HttpServletResponse response) {
        this.request = request;
        this.response = response;
    }

    /** The segment of the path that stands for {@code {name}} in the route. */
    public String path(String name) {
        return path(request, name);
    }

    public static String path(HttpServletRequest request, String name) {
        String route = (String) requireNonNull(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
        List<String> pattern = List.of(route.split("/", -1));
        String[] segments = request.getRequestURI().split("/", -1);
        int fromEnd = pattern.size() - pattern.indexOf("{" + name + "}");
        return UriUtils.decode(segments[segments.length - fromEnd], StandardCharsets.UTF_8);
    }

    public Value query(String... known) {
        return Query.parse(request.getQueryString(), List.of(known));
    }

    /** The query of a read, which takes {@code revision}, {@code at} and {@code time} beside its own parameters. */
    public Value readQuery(List<String> known) {
        return query(Stream.concat(known.stream(), ReadInput.FIELDS.stream()).toArray(String[]::new));
    }

    public Read read(Value query) {
        return new Read(
                path("scene"),
                ReadInput.revision(query),
                ReadInput.at(query, warning -> warn(List.of(warning))),
                query.optional("time", Value::number),
                true);
    }

    /** The terms of a write to a route that takes no query parameters. */
    public Write write() {
        query();
        return terms();
    }

    /** The terms of a write to a route that sensors feed, which takes {@code durable}. */
    public Write liveWrite() {
        boolean durable = isDurable(query("durable"));
        return terms().durable(durable);
    }

    /** Whether the answer waits for the disk. */
    public static boolean isDurable(Value query) {
        return !Boolean.FALSE.equals(query.optional("durable", Value::bool));
    }

    public Write terms() {
        return termsFor(path("scene"));
    }

    public Write termsFor(String scene) {
        return Write.to(scene, Preconditions.ofRevisions(request), onceWithBody());
    }

    /** The request's idempotency key, if it has one, to be asked for when its body has been read. */
    public @Nullable Supplier<Answers.Request> onceWithBody() {
        Answers.Request byRoute = onceByRoute();
        return byRoute == null
                ? null
                : () -> new Answers.Request(byRoute.key(), byRoute.fingerprint() + WatchedBody.hashOf(request));
    }

    /** The request's idempotency key, if it has one, with a fingerprint of all but its body. */
    public Answers.@Nullable Request onceByRoute() {
        String key = request.getHeader(WatchedBody.IDEMPOTENCY_KEY);
        if (key == null) {
            return null;
        }
        if (key.isBlank() || key.length() > LONGEST_KEY) {
            throw Refusal.unparseable("An Idempotency-Key has 1 to " + LONGEST_KEY + " characters.");
        }
        String route = request.getMethod() + " " + UriUtils.decode(request.getRequestURI(), StandardCharsets.UTF_8);
        return new Answers.Request(key, ContentHash.of(route.getBytes(StandardCharsets.UTF_8)));
    }

    /** Adds to the answer's warnings. */
    public Exchange warn(List<String> more) {
        warnings.addAll(more);
        return header(WarningsHeader.NAME, WarningsHeader.of(warnings));
    }

    public Exchange header(String name, String value) {
        response.setHeader(name, value);
        return this;
    }

    /** Tags the answer with a revision, ready for {@code If-Match}. The clock runs on, so it must not be cached. */
    public Exchange revision(long revision) {
        return header(HttpHeaders.ETAG, "\"" + revision + "\"").header(HttpHeaders.CACHE_CONTROL, "no-store");
    }

    /** Tags the answer, and returns whether the caller has it already and has been told so. */
    public boolean isNotModified(String tag, String cacheControl) {
        response.setHeader(HttpHeaders.CACHE_CONTROL, cacheControl);
        return new ServletWebRequest(request, response).checkNotModified("\"" + tag + "\"");
    }

    public void answer(Receipt receipt) throws IOException {
        answer(receipt, receipt.outcome().created());
    }

    public void answer(Receipt receipt, boolean created) throws IOException {
        revision(receipt.revision())
                .json(
                        created ? 201 : 200,
                        new Written(
                                receipt.revision(),
                                receipt.outcome().ids(),
                                receipt.outcome().upgrade(),
                                receipt.outcome().outOfLimits()));
    }

    public void json(Object body) throws IOException {
        json(200, body);
    }

    public void json(int status, Object body) throws IOException {
        response.setStatus(status);
        OutputStream out = body(MediaType.APPLICATION_JSON_VALUE);
        JsonOutput.write(body, out);
        // So that a shell's prompt comes on a line of its own.
        out.write('\n');
    }

    public void bytes(String mediaType, byte[] content) throws IOException {
        response.setContentLength(content.length);
        body(mediaType).write(content);
    }

    public OutputStream body(String mediaType) throws IOException {
        response.setContentType(mediaType);
        return response.getOutputStream();
    }

    public void noContent() {
        response.setStatus(204);
    }
}
