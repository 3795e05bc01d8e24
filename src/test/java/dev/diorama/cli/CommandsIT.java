package dev.diorama.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import dev.diorama.material.TestHdr;
import dev.diorama.model.TestFiles;
import dev.diorama.model.TestGlb;
import dev.diorama.model.TestZip;
import dev.diorama.render.Picture;
import java.awt.Color;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsIT {
    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int run(Object... args) {
        String[] words = Stream.of(args).map(String::valueOf).toArray(String[]::new);
        assertThat(Commands.isCommand(words)).isTrue();
        return Commands.run(words, new PrintWriter(out, true), new PrintWriter(err, true));
    }

    private Path write(String name, byte[] content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.write(folder.resolve(name), content);
    }

    private List<String> pictures(Path under) throws IOException {
        try (Stream<Path> files = Files.walk(under)) {
            return files.map(file -> under.relativize(file).toString())
                    .filter(name -> name.endsWith(".png"))
                    .toList();
        }
    }

    @Test
    void aFolderGetsItsPicturesPastABadFile() throws IOException {
        byte[] model = TestGlb.textured().bytes();
        write("in/a/broken.glb", Arrays.copyOf(model, 40));
        for (String name : List.of("in/a/oak.glb", "in/b/oak.GLB", "in/b/._oak.glb", "in/.git/x.glb", "in/notes.txt")) {
            write(name, model);
        }
        Path pictures = folder.resolve("out");

        assertThat(run(
                        "thumbnail",
                        folder.resolve("in"),
                        folder.resolve("gone.glb"),
                        "-o",
                        pictures,
                        "--width=100",
                        "--height",
                        80,
                        "--view",
                        "front",
                        "--background",
                        "#102030"))
                .isEqualTo(1);

        assertThat(pictures(pictures)).containsExactlyInAnyOrder("a/oak.png", "b/oak.png");
        Picture oak = Picture.of(Files.readAllBytes(pictures.resolve("b/oak.png")));
        assertThat(oak.at(12, 32).isRed()).isTrue();
        assertThat(oak.at(99, 79)).isEqualTo(new Picture.Rgba(0x10, 0x20, 0x30, 255));
        assertThat(out.toString()).contains("/3] ", "Made 2 pictures", "2 failed");
        assertThat(err.toString())
                .contains("broken.glb: ", "gone.glb: There is no such file")
                .hasLineCount(2);
    }

    @Test
    void anglesVariantsAndJpegAreOptions() throws IOException {
        Path model = write("oak.glb", TestGlb.textured().bytes());
        Path sky = write("sky.hdr", TestHdr.redOverGreen());
        assertThat(run(
                        "thumbnail",
                        model,
                        "-o",
                        folder.resolve("out"),
                        "--width=100",
                        "--height=80",
                        "--jpeg",
                        "--azimuth-deg=0",
                        "--elevation-deg=0",
                        "--environment",
                        sky,
                        "--background=environment"))
                .isZero();

        byte[] file = Files.readAllBytes(folder.resolve("out/oak.jpg"));
        assertThat(file).startsWith((byte) 0xFF, (byte) 0xD8);
        Color top = new Color(ImageIO.read(new ByteArrayInputStream(file)).getRGB(50, 1));
        assertThat(top.getRed()).isGreaterThan(top.getGreen() + 50);
        assertThat(run("thumbnail", model, "-o", folder, "--variant=walnut")).isEqualTo(1);
        assertThat(err.toString()).contains("'walnut'");
    }

    @Test
    void upIsAnAxisOfTheFileAlsoWhereThatStatesItsOwn() throws IOException {
        Path flat = write(
                "flat.3mf",
                new TestZip().with("3D/3dmodel.model", TestFiles.THREE_MF).bytes());

        assertThat(run("thumbnail", flat, "-o", folder, "--width=32", "--height=32", "--view=top"))
                .isZero();
        assertThat(run("thumbnail", flat, "-o", folder, "--width=32", "--height=32", "--view=top", "--up=z"))
                .isZero();

        assertThat(err.toString())
                .as("warnings that the square is seen edge-on")
                .isEmpty();
    }

    @Test
    void noPictureTakesThePlaceOfAnotherOrOfATexture() throws IOException {
        List<Path> models = new ArrayList<>();
        for (String name : List.of("a/oak.glb", "a/Oak.stl", "b/oak.glb", "a/elm.obj", "out/ash.obj")) {
            models.add(write(name, new byte[0]));
        }
        List<Job> jobs =
                Job.named(ModelSearch.in(models, (file, reason) -> fail(reason)), folder.resolve("out"), "png");
        assertThat(jobs)
                .extracting(
                        job -> folder.resolve("out").relativize(job.picture()).toString())
                .containsExactly("oak.glb.png", "Oak.stl.png", "oak.glb-2.png", "elm.png", "ash.obj.png");
    }

    @Test
    void mistakesAreExplainedBeforeAnyWork() throws IOException {
        assertThat(run("thumbnail", folder, "-o", folder)).isEqualTo(2);
        Path model = write("oak.glb", TestGlb.triangle().bytes());
        assertThat(run("thumbnails", model)).isEqualTo(2);
        assertThat(run("thumbnail", model)).isEqualTo(2);
        assertThat(run("thumbnail", model, "-o", model)).isEqualTo(2);
        for (String option : List.of("--width=0", "--background=red", "--up=w", "--device=99")) {
            assertThat(run("thumbnail", model, "-o", folder, option)).as(option).isEqualTo(2);
        }
        assertThat(err.toString())
                .contains(
                        "Found no model file",
                        "Did you mean",
                        "--output",
                        "is a file, and not a folder",
                        "from 1 to 8192",
                        "--background is rrggbb, transparent or environment",
                        "not an axis",
                        "99")
                .doesNotContain("Exception");
        assertThat(pictures(folder)).isEmpty();
    }

    @Test
    void theJarDescribesItself() {
        assertThat(run("--server.port=1", "--help")).isZero();
        assertThat(run("--version")).isZero();
        assertThat(run("thumbnail", "--help")).isZero();
        assertThat(out.toString()).contains("--diorama.data-dir", "Exit status").containsPattern("Diorama \\d+\\.\\d+");
        assertThat(Commands.isCommand(new String[] {"--server.port=1"})).isFalse();
    }
}
