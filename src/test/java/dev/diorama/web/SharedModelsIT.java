package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.LongRun;
import dev.diorama.model.SharedModels;
import dev.diorama.model.Validator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.springframework.web.util.UriUtils;

class SharedModelsIT extends Scenario {
    private static final int SIDE = 64;

    /** Large textures take most of the time. {@code -Dexport.all=true} exports those models too. */
    private static final long LARGEST_EXPORTED = Boolean.getBoolean("export.all") ? Long.MAX_VALUE : 200_000;

    @TestFactory
    @LongRun
    Stream<DynamicTest> realModelsArePlacedAsTheirManifestSaysRenderAndSurviveAnExport() {
        return SharedModels.each(entry -> true, entry -> {
            Answer upload = place(entry, entry.bytes());
            assertThat(upload.json().get("format").asString()).isEqualTo(entry.format());
            // A scan has point sizes, which are no geometry.
            assertThat(upload.json().get("warnings").toString()).doesNotContainPattern("left out(?!: 'psz'\\.)");
            if (entry.restsAsBound()) {
                entry.assertBounds(upload.numbers("/bounds/min"), upload.numbers("/bounds/max"));
            }
            int[] pixels = api.get(scene + "/render.png?antialias=false&background=transparent&width=" + SIDE
                            + "&height=" + SIDE)
                    .image()
                    .getRGB(0, 0, SIDE, SIDE, null, 0, SIDE);
            assertThat(IntStream.of(pixels).filter(pixel -> pixel >>> 24 > 0).count())
                    .as("covered pixels")
                    .isBetween(8L, SIDE * SIDE * 3L / 4);

            if (upload.json().get("bytes").asLong() <= LARGEST_EXPORTED) {
                byte[] exported = api.get(scene + "/export.glb").ok().bytes();
                Validator.assertValid(exported);
                place(entry, exported);
            }
        });
    }

    private Answer place(SharedModels.Entry entry, byte[] file) {
        Answer upload = api.put(asset("model"), file);
        for (String primitives : List.of("triangles", "lines", "points")) {
            assertThat(upload.json().get(primitives).asLong()).isEqualTo(entry.count(primitives));
        }
        api.put(path("m"), "{'model':{'asset':'" + assetId("model") + "','hash':null}}")
                .ok();
        for (SharedModels.Sample sample : entry.samples()) {
            patch("m", "{'model':{'animation':{'index':" + sample.animation() + ",'repeat':'clamp'}}}")
                    .ok();
            sample.assertWorldMatrices(name -> world(name, sample.time()));
        }
        patch("m", "{'model':{'animation':null}}").ok();
        Answer placed = api.get(path("m"));
        if (entry.restsAsBound()) {
            entry.assertBounds(placed.numbers("/world/bounds/min"), placed.numbers("/world/bounds/max"));
        }
        entry.assertWorldMatrices(name -> world(name, 0));
        return upload;
    }

    private double[] world(String name, double time) {
        return api.get(scene + "/nodes?time=" + time + "&name=" + UriUtils.encode(name, UTF_8))
                .numbers("/items/0/world/matrix");
    }
}
