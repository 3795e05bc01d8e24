package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.model.SharedModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.springframework.web.util.UriUtils;

/** Leaves its pictures in {@code target/models}, to be looked at. */
class SharedModelsIT extends Scenario {
    @TestFactory
    Stream<DynamicTest> realModelsLoadAsTheirManifestSaysAndRender() throws IOException {
        Path pictures = Files.createDirectories(Path.of("target", "models"));
        return SharedModels.eachPlainGlb(entry -> {
            Answer upload = api.put(asset("model"), entry.bytes());
            for (String primitives : List.of("triangles", "lines", "points")) {
                assertThat(upload.json().get(primitives).asLong()).isEqualTo(entry.count(primitives));
            }
            entry.assertBounds(upload.numbers("/bounds/min"), upload.numbers("/bounds/max"));

            api.put(path("m"), "{'model':{'asset':'" + assetId("model") + "','hash':null}}")
                    .ok();
            Answer placed = api.get(path("m"));
            entry.assertBounds(placed.numbers("/world/bounds/min"), placed.numbers("/world/bounds/max"));
            entry.assertWorldMatrices(name -> api.get(scene + "/nodes?name=" + UriUtils.encode(name, UTF_8))
                    .numbers("/items/0/world/matrix"));

            Answer render = api.get(scene + "/render.png?width=320&height=320&background=transparent");
            Files.write(pictures.resolve(entry.name() + ".png"), render.bytes());
            int[] pixels = render.image().getRGB(0, 0, 320, 320, null, 0, 320);
            assertThat(IntStream.of(pixels).filter(pixel -> pixel >>> 24 > 0).count())
                    .as("covered pixels")
                    .isBetween(500L, 320L * 320 * 3 / 4);
        });
    }
}
