package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.model.TestFiles;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarIT {
    @TempDir
    Path folder;

    @Test
    void theReadmesCommandsWorkAsTypedFromAnyFolder() throws Exception {
        try (JarProcess jar = JarProcess.start(folder, List.of("-XX:TieredStopAtLevel=1"))) {
            Client api = jar.client();
            assertThat(jar.output()).contains(api.url("/view/showcase")).doesNotContain("WARN", "ERROR");

            String answer = Manual.run(Manual.README, api, folder);

            assertThat(answer).contains("\"ids\":[\"crate\"]");
            BufferedImage picture = ImageIO.read(folder.resolve("demo.png").toFile());
            assertThat(picture.getRGB(256, 256)).isNotEqualTo(picture.getRGB(0, 0));
            // A native decoder's process has to find its classes inside the jar.
            api.put("/assets/square", TestFiles.COLLADA.getBytes(UTF_8)).expect(201);
            for (String page : List.of("/", "/view/demo", "/docs", "/api.yaml")) {
                api.send(HttpRequest.newBuilder(URI.create(api.url(page))).build())
                        .expect(200);
            }
            jar.stop();
        }
    }

    @Test
    void withNoEglAndLittleMemoryItRefusesWhatItCannotDoAndCarriesOn() throws IOException {
        List<String> options = List.of(
                "-Xmx96m", "-XX:TieredStopAtLevel=1", "-Dorg.lwjgl.egl.libname=" + folder.resolve("libEGL.so.1"));
        try (JarProcess jar = JarProcess.startUnpacked(folder, options)) {
            Client api = jar.client();
            assertThat(api.get("/status").json().at("/renderer/available").asBoolean())
                    .isFalse();
            api.get("/scenes/showcase/render.png").refused(503, null, "libegl1");

            Answer flood = api.post("/scenes/big/nodes", "[" + "{},".repeat(2_000_000) + "{}]");
            assertThat(flood.expect(413).text()).contains("-Xmx");
            api.get("/scenes/big").expect(404);
            assertThat(api.get("/scenes/showcase/draw-list").each("node")).isNotEmpty();
            assertThat(jar.output()).doesNotContain("out of memory");
        }
    }
}
