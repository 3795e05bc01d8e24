package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
        assertThat(api.get(SCENE + "/draw-list").each("node")).hasSize((int)
                nodes.valueStream().filter(node -> node.has("mesh")).count());
        assertThat(api.get(SCENE + "/nodes?parent=windmill.sails").each("id")).contains("windmill.sails.blade-4");
    }
}
