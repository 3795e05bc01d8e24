package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.Charset;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Bodies as people type them and as tools write them. */
class TypedBodiesIT extends Scenario {
    private static final String WRITTEN = """
            \uFEFF{\r
            \t"id": "a", "position": [1e-3, 1E+2, 2.0],\r
            \t"mesh": {"shape": "grid", "divisions": 4.0}, "material": {"color": "#FFAA00"}\r
            }\r
            """;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aFileFromWindowsWorks(String encoding) {
        api.sendUnchecked(HttpRequest.newBuilder(URI.create(api.url(ApiDescription.BASE + scene + "/nodes")))
                        .POST(HttpRequest.BodyPublishers.ofString(WRITTEN, Charset.forName(encoding)))
                        .build())
                .expect(201);

        JsonNode node = node("a");
        assertNumbers(node.get("position"), 0.001, 100, 2);
        assertThat(node.at("/mesh/divisions").asInt()).isEqualTo(4);
        assertThat(node.at("/material/color").asString()).isEqualToIgnoringCase("#ffaa00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"id":"a",}                    | column 11 | trailing comma
            {"position":[1,2,3, ]}         | column 21 | trailing comma
            `{"id":"é",\\r\\n  }`          | line 2    | trailing comma
            {id:a}                         | column 2  | double quotes
            '{id:a}'                       | column 1  | double quotes
            {'id':'a'}                     | column 2  | double quotes
            {“id”:“a”}                     | line 1    | straight double quotes
            scene.json                     | column 1  | put @ before
            {"id":"a" /* the crate */}     | column 11 | comment
            """)
    void aSlipIsNamedWithItsPlace(String body, String place, String cause) {
        Answer answer = api.send(
                        "POST", scene + "/nodes", body.translateEscapes().getBytes(UTF_8))
                .expect(400);

        assertThat(answer.text()).contains(place, cause);
    }

    @Test
    void anotherFaultIsNotTakenForASlip() {
        assertThat(post("{'name':'a,]','position':[1,2}").expect(400).text()).doesNotContain("comma", "quotes");
    }

    @Test
    void aCompressedBodyIsKnown() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(Client.bytes("{'id':'a'}"));
        }

        assertThat(api.send("POST", scene + "/nodes", packed.toByteArray(), "Content-Encoding", "gzip")
                        .expect(400)
                        .text())
                .contains("compressed");
    }
}
