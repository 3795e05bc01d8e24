package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.model.TestGlb;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** OpenAPI Generator makes a Java client of {@code api.yaml}, as docs/api.md says to, and a program uses it. */
class GeneratedClientIT {
    private static final Path GENERATOR =
            Path.of("target", "openapi-generator-cli.jar").toAbsolutePath();
    private static final Path PROGRAM =
            Path.of("src", "test", "client", "FirstScene.java").toAbsolutePath();

    private static final String OPTIONS =
            "containerDefaultToNull=true,openApiNullable=false,useJakartaEe=true,useSingleRequestParameter=true";

    @TempDir
    Path folder;

    @Test
    void itCreatesNodesAndFetchesAPicture() throws IOException {
        assertThat(Path.of("docs", "api.md")).content(UTF_8).contains(OPTIONS);
        TestServer api = TestServer.shared();
        String scene = Client.newScene();
        api.put(scene.replace("scenes", "assets"), TestGlb.triangle().bytes()).ok();

        java(
                "-jar",
                GENERATOR.toString(),
                "generate",
                "-i",
                ApiDescription.FILE.toAbsolutePath().toString(),
                "-g",
                "java",
                "--library",
                "native",
                "-p",
                OPTIONS,
                "--global-property",
                "apiDocs=false,modelDocs=false,apiTests=false,modelTests=false");
        String libraries = System.getProperty("java.class.path");
        List<String> javac = new ArrayList<>(List.of(
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                libraries,
                "-d",
                folder.resolve("classes").toString(),
                PROGRAM.toString()));
        try (Stream<Path> files = Files.walk(folder.resolve("src/main/java"))) {
            files.filter(Files::isRegularFile).forEach(file -> javac.add(file.toString()));
        }
        StringWriter faults = new StringWriter();
        PrintWriter out = new PrintWriter(faults);
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(out, out, javac.toArray(String[]::new)))
                .as(faults::toString)
                .isZero();
        String output = java(
                "-cp",
                "classes" + File.pathSeparator + libraries,
                "FirstScene",
                api.url(ApiDescription.BASE),
                scene.substring("/scenes/".length()));

        assertThat(output.lines())
                .containsSubsequence(
                        "default http://localhost:8080/api/v1",
                        "triangles 1",
                        "created [cart, crate, sign]",
                        "world [6200000.125, 0.5, 0.0]",
                        "hit crate at 4.0",
                        "drawn [crate]",
                        "refused 409");
        assertThat(api.get(scene + "/nodes/cart")
                        .json()
                        .at("/controllers/0/type")
                        .asString())
                .isEqualTo("spin");
        BufferedImage picture = ImageIO.read(folder.resolve("picture.png").toFile());
        assertThat(picture.getWidth()).isEqualTo(64);
        assertThat(picture.getRGB(32, 24)).isEqualTo(0xFFC8873C);
    }

    private String java(String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Program.run(
                folder,
                Stream.concat(Stream.of(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), Stream.of(arguments))
                        .toArray(String[]::new));
    }
}
