package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.diorama.LongRun;
import dev.diorama.model.TestZip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Real robots, against what Pinocchio makes of them. They lie outside the project, and this test skips without them. */
class SharedRobotsIT extends Scenario {
    private static final Path FOLDER = Path.of("../shared/robots");

    @ParameterizedTest
    @ValueSource(strings = {"panda", "solo12", "pr2", "fanuc", "tutorial", "iiwa"})
    @LongRun
    void eachHasTheMatricesAndBoundsOfTheManifest(String name) throws IOException {
        assumeTrue(Files.exists(FOLDER), "Skipped: there are no sample robots at " + FOLDER);
        JsonNode robot = JsonMapper.shared()
                .readTree(FOLDER.resolve("manifest.json"))
                .valueStream()
                .filter(entry -> entry.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
        TestZip zip = new TestZip();
        for (JsonNode file : robot.get("files")) {
            zip.with(file.asString(), Files.readAllBytes(FOLDER.resolve(name).resolve(file.asString())));
        }
        assertThat(api.put(asset(name), zip.bytes()).json().get("warnings"))
                .as("warnings of anything but textures that the samples lack")
                .allMatch(warning -> warning.asString().contains("The image"));
        api.put(scene, "{'up':'z'}").ok();
        create("{'id':'r','model':{'asset':'" + assetId(name) + "'}}");

        for (JsonNode pose : robot.get("poses")) {
            api.post(scene + "/joints", "{'under':'r','values':" + pose.get("values") + "}")
                    .ok();
            Map<String, JsonNode> worlds = api.get(scene + "/nodes?limit=1000")
                    .json()
                    .get("items")
                    .valueStream()
                    .collect(Collectors.toMap(node -> node.get("id").asString(), node -> node.get("world")));

            pose.get("links")
                    .forEachEntry((link, matrix) -> assertThat(Answer.numbers(
                                    worlds.get("r:" + link.replace('/', '.')).get("matrix")))
                            .as(link)
                            .containsExactly(Answer.numbers(matrix), within(1e-8)));
            JsonNode bounds = worlds.get("r").get("bounds");
            assertThat(DoubleStream.concat(
                                    DoubleStream.of(Answer.numbers(bounds.get("min"))),
                                    DoubleStream.of(Answer.numbers(bounds.get("max"))))
                            .toArray())
                    .containsExactly(Answer.numbers(pose.get("visualBounds")), within(1e-5));
        }
    }
}
