package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.Request;
import com.atlassian.oai.validator.model.SimpleRequest;
import com.atlassian.oai.validator.model.SimpleResponse;
import com.atlassian.oai.validator.report.LevelResolver;
import com.atlassian.oai.validator.report.ValidationReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;

/** Holds real requests and answers against {@code api.yaml}. A field or status that it does not declare is a fault. */
final class ApiDescription {
    static final Path FILE = Path.of("api.yaml");
    static final String BASE = "/api/v1";

    /** The validator is slow, and the elements of a long array are all of one kind. */
    private static final int MOST_ELEMENTS = 40;

    private static final Set<String> NO_SUCH_ROUTE =
            Set.of("validation.request.path.missing", "validation.request.operation.notAllowed");

    private static final OpenApiInteractionValidator VALIDATOR =
            OpenApiInteractionValidator.createForInlineApiSpecification(withoutDoubleFormats())
                    .withBasePathOverride(BASE)
                    .withLevelResolver(LevelResolver.create()
                            .withLevel("validation.request.parameter.query.unexpected", ValidationReport.Level.ERROR)
                            .build())
                    .build();

    private ApiDescription() {}

    static void checkAnswer(Answer answer) {
        HttpRequest request = answer.response().request();
        if (request.uri().getRawPath().startsWith(BASE + "/")) {
            assertThat(answerFaults(
                            request.method(),
                            request.uri().getRawPath(),
                            answer.status(),
                            answer.response().headers().map(),
                            answer.bytes()))
                    .as(() -> "what api.yaml has against the answer to " + request + ", " + answer.status())
                    .isEmpty();
        }
    }

    /** For a request that the service took. */
    static void checkRequest(HttpRequest request, byte[] body) {
        assertThat(requestFaults(request.method(), request.uri(), body))
                .as(() -> "what api.yaml has against " + request)
                .isEmpty();
    }

    static List<String> answerFaults(
            String method, String path, int status, Map<String, List<String>> headers, byte[] body) {
        SimpleResponse.Builder response = new SimpleResponse.Builder(status);
        headers.forEach(response::withHeader);
        if (body.length > 0) {
            boolean isJson = response.build().getContentType().orElse("").contains("json");
            response.withBody(isJson ? shortened(body) : "binary");
        }
        ValidationReport report = VALIDATOR.validateResponse(path, Request.Method.valueOf(method), response.build());
        boolean refusedRoute = status >= 400
                && status < 500
                && report.getMessages().stream().allMatch(message -> NO_SUCH_ROUTE.contains(message.getKey()));
        return refusedRoute ? List.of() : faults(report);
    }

    static List<String> requestFaults(String method, URI uri, byte[] body) {
        SimpleRequest.Builder request = new SimpleRequest.Builder(method, uri.getRawPath());
        for (String pair :
                uri.getRawQuery() == null ? new String[0] : uri.getRawQuery().split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2 && !parts[0].equals("_")) {
                request.withQueryParam(parts[0], URLDecoder.decode(parts[1], UTF_8));
            }
        }
        if (body.length > 0) {
            // The service tells a body's form by its bytes, so its Content-Type says nothing.
            boolean takesFile = uri.getPath().matches("/api/v1/(assets/.*|thumbnail.*)");
            boolean isJson = !takesFile
                    && new String(body, 0, Math.min(body.length, 64), UTF_8).matches("(?s)\uFEFF?\\s*[{\\[].*");
            request.withContentType(isJson ? "application/json" : "application/octet-stream")
                    .withBody(isJson ? shortened(body) : "binary");
        }
        return faults(VALIDATOR.validateRequest(request.build()));
    }

    /** The validator calls a double an overflow unless its digits are just those that this JDK would print. */
    private static String withoutDoubleFormats() {
        try {
            return Files.readString(FILE).replaceAll(",?\\s+format: double", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> faults(ValidationReport report) {
        return report.getMessages().stream()
                .filter(message -> message.getLevel() == ValidationReport.Level.ERROR)
                .map(message -> message.getMessage() + " " + message.getAdditionalInfo())
                .toList();
    }

    private static String shortened(byte[] json) {
        JsonNode tree = JsonMapper.shared().readTree(json);
        shorten(tree);
        return tree.toString();
    }

    private static void shorten(JsonNode json) {
        while (json instanceof ArrayNode array && array.size() > MOST_ELEMENTS) {
            array.remove(array.size() - 1);
        }
        json.forEach(ApiDescription::shorten);
    }
}
