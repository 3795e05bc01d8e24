package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ShowcaseIT {
    private static final String SCENE = "/scenes/showcase";

    private final Client api = TestServer.shared();

    /** Leaves the picture in {@code target}, to be looked at. */
    @Test
    void aFirstStartOffersAColourfulSceneThatIsAllInView() throws IOException {
        Answer render = api.get(SCENE + "/render.png?width=800&height=600");
        Files.write(Path.of("target", "showcase.png"), render.bytes());
        int[] pixels = render.image().getRGB(0, 0, 800, 600, null, 0, 800);
        assertThat(IntStream.of(pixels)
                        .map(pixel -> pixel & 0xE0E0E0)
                        .distinct()
                        .count())
                .isGreaterThan(50);

        JsonNode nodes = api.get(SCENE + "/nodes").json().get("items");
        assertThat(api.get(SCENE + "/draw-list").each("node")).hasSize((int) nodes.valueStream()
                .filter(node -> node.has("mesh") || node.has("placedBy"))
                .count());
        assertThat(api.get(SCENE + "/nodes?parent=windmill.sails").each("id")).contains("windmill.sails.blade-4");
    }

    @Test
    void itHasLampsAndGlass() {
        JsonNode list = api.get(SCENE + "/draw-list").json();

        assertThat(list.get("lights").findValuesAsString("type")).contains("point", "spot");
        assertThat(list.get("items").findValues("transmission")).singleElement().matches(share -> share.asDouble() > 0);
    }

    @Test
    void theWalkersStrideAlongTheGround() {
        for (String walker : api.get(SCENE + "/nodes?parent=people").each("id")) {
            Set<JsonNode> places = new HashSet<>();
            Set<Double> strides = new HashSet<>();
            for (int time = 0; time < 30; time += 3) {
                JsonNode feet = api.get(SCENE + "/nodes/" + walker + "?time=" + time)
                        .json()
                        .at("/world/position");
                JsonNode hip = api.get(SCENE + "/nodes/" + walker + ".right-hip?time=" + time)
                        .json();
                JsonNode ground = api.post(SCENE + "/nearest?time=" + time, "{\"point\":" + feet + "}")
                        .json();
                assertThat(ground.at("/nodes/0/distance").asDouble(1))
                        .as(walker + " at " + time)
                        .isLessThan(0.1);
                assertThat(ground.at("/nodes/0/node").asString()).startsWith("quay.");
                places.add(feet);
                strides.add(hip.at("/world/position/1").asDouble()
                        - hip.at("/world/bounds/min/1").asDouble());
            }
            assertThat(places).hasSizeGreaterThan(5);
            assertThat(Collections.max(strides) - Collections.min(strides)).isGreaterThan(0.005);
        }
    }

    /** Physics that ran, or never came to rest, would write to the store with nobody looking. */
    @Test
    void theCratesWaitForPhysicsAndThenFallIntoTheHarbourAndRest() {
        JsonNode scene = api.get(SCENE).json();
        assertThat(scene.at("/physics/running").asBoolean(false)).isFalse();
        assertThat(scene.get("revision").asInt()).isEqualTo(1);

        JsonNode fall = api.post(SCENE + "/simulate", "{\"untilRest\":true,\"dryRun\":true}")
                .json();

        assertThat(fall.get("atRest").asBoolean()).isTrue();
        assertThat(fall.at("/poses/crates.crate-5/position/1").asDouble()).isLessThan(-1);
    }
}
