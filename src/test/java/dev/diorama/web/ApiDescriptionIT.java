package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

class ApiDescriptionIT {
    private static final SwaggerParseResult PARSED =
            new OpenAPIV3Parser().readLocation(ApiDescription.FILE.toUri().toString(), null, null);

    private final TestServer api = TestServer.shared();

    @Test
    void theFileIsValidAndServed() throws IOException {
        assertThat(PARSED.getMessages()).isEmpty();
        Answer served = api.send(
                HttpRequest.newBuilder(URI.create(api.url("/api.yaml"))).build());
        assertThat(served.ok().text()).isEqualTo(Files.readString(ApiDescription.FILE));
    }

    @Test
    void itHasEveryRouteAndNoOther() {
        List<String> routes = api
                .bean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .keySet()
                .stream()
                .flatMap(mapping -> mapping.getPatternValues().stream()
                        .filter(path -> path.startsWith(ApiDescription.BASE))
                        .flatMap(path -> mapping.getMethodsCondition().getMethods().stream()
                                .map(method -> method + " " + path)))
                .toList();

        assertThat(routes)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(operations().keySet());
    }

    @Test
    void everyOperationIsNamedAndDescribed() {
        assertThat(operations().values())
                .extracting(Operation::getOperationId)
                .doesNotContainNull()
                .doesNotHaveDuplicates();
        assertThat(operations().values()).extracting(Operation::getDescription).doesNotContainNull();
    }

    @Test
    void everyOperationHasTheRefusalsThatComeBeforeItsRoute() {
        operations().forEach((route, operation) -> {
            if (!route.endsWith("/session")) {
                assertThat(operation.getResponses()).as(route).containsKeys("401", "403");
            }
            if (operation.getRequestBody() != null) {
                assertThat(operation.getResponses()).as(route).containsKeys("413", "429");
            }
        });
    }

    @Test
    void everyJsonBodyHasAnExample() {
        Map<String, MediaType> bodies = new TreeMap<>();
        operations().forEach((route, operation) -> {
            if (operation.getRequestBody() != null && operation.getRequestBody().getContent() != null) {
                bodies.put(route, operation.getRequestBody().getContent().get("application/json"));
            }
            operation.getResponses().forEach((status, response) -> {
                if (response.getContent() != null) {
                    bodies.put(route + " " + status, response.getContent().get("application/json"));
                }
            });
        });
        bodies.values().removeIf(Objects::isNull);

        assertThat(bodies).hasSizeGreaterThan(30);
        bodies.values()
                .removeIf(body ->
                        body.getExample() != null || resolved(body.getSchema()).getExample() != null);
        assertThat(bodies.keySet()).as("those without an example").isEmpty();
    }

    @Test
    void everyNumberIsADouble() throws IOException {
        // Without the format, some generated clients use 32 bits.
        assertThat(Files.readString(ApiDescription.FILE)).doesNotContainPattern("type: number(?!,?\\s+format: double)");
    }

    @Test
    void theExamplesWorkOnANewScene() {
        String scene = Client.newScene();
        for (String route : List.of(
                "PUT /scenes/{scene}",
                "POST /scenes/{scene}/nodes",
                "PUT /scenes/{scene}/nodes/{id}",
                "PATCH /scenes/{scene}/nodes/{id}",
                "POST /scenes/{scene}/batch",
                "POST /scenes/{scene}/transforms",
                "PUT /scenes/{scene}/meshes/{id}",
                "PATCH /scenes/{scene}/meshes/{id}")) {
            String[] parts = route.split(" ", 2);
            Object example = operations()
                    .get(parts[0] + " " + ApiDescription.BASE + parts[1])
                    .getRequestBody()
                    .getContent()
                    .get("application/json")
                    .getExample();
            String path = parts[1].replace("/scenes/{scene}", scene).replace("{id}", "crate");
            api.send(parts[0], path, example.toString().getBytes(UTF_8)).ok();
        }
        for (String path : List.of("", "/nodes", "/meshes", "/meshes/crate", "/draw-list?eye=1,2,3&width=64")) {
            api.get(scene + path).ok();
        }
        api.get(scene + "/nowhere").refused(404, null, "/docs");
    }

    @Test
    void aWrongAnswerIsNoticed() {
        assertThat(faultsOfDeletion(200, "{'revision':2}")).isEmpty();

        assertThat(faultsOfDeletion(200, "{'revision':2,'extra':1}"))
                .singleElement()
                .asString()
                .contains("extra");
        assertThat(faultsOfDeletion(200, "{'revision':'2'}"))
                .singleElement()
                .asString()
                .contains("integer");
        assertThat(faultsOfDeletion(200, "{'revision':null}")).isNotEmpty();
        assertThat(faultsOfDeletion(200, "{}")).singleElement().asString().contains("revision");
        assertThat(faultsOfDeletion(418, "{'revision':2}"))
                .singleElement()
                .asString()
                .contains("418");
        assertThat(faultsOfDeletion(404, "{'revision':2}")).isNotEmpty();
        assertThat(ApiDescription.answerFaults("GET", "/api/v1/secret", 200, Map.of(), new byte[0]))
                .isNotEmpty();
    }

    @Test
    void aWrongRequestIsNoticed() {
        assertThat(faultsOfPatch("", "{'mesh':null,'cull':null,'scale':null,'material':{'color':null},'data':null}"))
                .isEmpty();
        assertThat(faultsOfPatch("", "{'data':{'any':[1,null]},'world':{'bounds':null},'children':['a',{'id':'b'}]}"))
                .isEmpty();

        assertThat(faultsOfPatch("", "{'material':{'shine':1}}"))
                .singleElement()
                .asString()
                .contains("shine");
        assertThat(faultsOfPatch("", "{'children':[{'position':[1,2]}]}")).isNotEmpty();
        assertThat(faultsOfPatch("?fast=1", "{}")).singleElement().asString().contains("fast");
    }

    private static List<String> faultsOfDeletion(int status, String body) {
        Map<String, List<String>> headers =
                Map.of("Content-Type", List.of("application/json"), "ETag", List.of("\"2\""));
        return ApiDescription.answerFaults("DELETE", "/api/v1/scenes/a", status, headers, Client.bytes(body));
    }

    private static List<String> faultsOfPatch(String query, String body) {
        return ApiDescription.requestFaults(
                "PATCH", URI.create("/api/v1/scenes/a/nodes/b" + query), Client.bytes(body));
    }

    private static Map<String, Operation> operations() {
        OpenAPI description = PARSED.getOpenAPI();
        Map<String, Operation> operations = new TreeMap<>();
        description
                .getPaths()
                .forEach((path, item) -> item.readOperationsMap()
                        .forEach((method, operation) ->
                                operations.put(method + " " + ApiDescription.BASE + path, operation)));
        return operations;
    }

    private static Schema<?> resolved(Schema<?> schema) {
        String reference = schema.get$ref();
        return reference == null
                ? schema
                : PARSED.getOpenAPI()
                        .getComponents()
                        .getSchemas()
                        .get(reference.substring(reference.lastIndexOf('/') + 1));
    }
}
