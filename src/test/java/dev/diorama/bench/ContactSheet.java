package dev.diorama.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.PlaywrightException;
import dev.diorama.cli.ModelFile;
import dev.diorama.cli.ModelSearch;
import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.render.Picture;
import dev.diorama.render.RenderOptions;
import dev.diorama.render.Renderer;
import dev.diorama.render.pass.Encoding;
import dev.diorama.scene.component.Background;
import dev.diorama.thumbnail.Shot;
import dev.diorama.thumbnail.Thumbnail;
import dev.diorama.thumbnail.ThumbnailOptions;
import dev.diorama.thumbnail.Thumbnailer;
import dev.diorama.thumbnail.Viewpoint;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import javax.imageio.ImageIO;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lays thumbnails out on sheets, to be looked at. */
@Command(name = "scripts/contact-sheet", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class ContactSheet implements Callable<Integer> {
    private static final int SHEET_WIDTH = 2048;
    private static final int SHEET_HEIGHT = 1500;
    private static final int CAPTION = 20;
    private static final int GAP = 4;
    private static final Path CACHE = Path.of(System.getProperty("user.home"), ".cache", "diorama", "three");

    @Parameters(arity = "1..*", paramLabel = "<file or folder>")
    List<Path> inputs;

    @Option(names = "--three", description = "Puts three.js's picture, by the same camera, to the right of each.")
    boolean besideThree;

    @Option(names = "--size", description = "The side of each picture, in pixels.")
    int size = 250;

    @Option(names = "--background", description = "As rrggbb.")
    String background = ThumbnailOptions.DEFAULT.background().color().hex().substring(1);

    @Option(names = "--shadow", description = "Stands Diorama's models on their shadows.")
    boolean shadow;

    @Option(names = "-o", description = "The folder for the sheets.")
    Path output = Path.of(System.getProperty("project", "."), "target", "contact-sheet");

    private ThreeJs three;
    private int failures;

    public static void main(String[] args) {
        System.exit(new CommandLine(new ContactSheet()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        List<ModelFile> models = ModelSearch.in(inputs, this::fail);
        int cellWidth = (besideThree ? 2 : 1) * size + GAP;
        int cellHeight = size + CAPTION;
        int columns = Math.max(1, SHEET_WIDTH / cellWidth);
        int perSheet = columns * Math.max(1, SHEET_HEIGHT / cellHeight);
        Files.createDirectories(output);
        try (Renderer renderer = Renderer.start(new RenderOptions("auto", 0, 1))) {
            Thumbnailer thumbnailer = new Thumbnailer(renderer, Limits.DEFAULT);
            for (int first = 0; first < models.size(); first += perSheet) {
                int count = Math.min(perSheet, models.size() - first);
                BufferedImage sheet = new BufferedImage(
                        Math.min(columns, count) * cellWidth,
                        (count + columns - 1) / columns * cellHeight,
                        BufferedImage.TYPE_INT_RGB);
                Graphics2D pen = sheet.createGraphics();
                for (int i = 0; i < count; i++) {
                    drawCell(
                            (Graphics2D) pen.create(
                                    i % columns * cellWidth, i / columns * cellHeight, cellWidth, cellHeight),
                            thumbnailer,
                            models.get(first + i));
                }
                Path file = output.resolve("sheet-" + (1 + first / perSheet) + ".png");
                ImageIO.write(sheet, "png", file.toFile());
                System.out.println(file);
            }
        } finally {
            if (three != null) {
                three.close();
            }
        }
        return failures == 0 && !models.isEmpty() ? 0 : 1;
    }

    private void drawCell(Graphics2D pen, Thumbnailer thumbnailer, ModelFile model) {
        pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 13));
        pen.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        pen.drawString(String.valueOf(model.path().getFileName()), GAP, size + CAPTION - 6);
        ThumbnailOptions options = new ThumbnailOptions(
                size,
                size,
                Background.of(Color.ofHex("#" + background)),
                Viewpoint.AUTO,
                null,
                null,
                shadow,
                null,
                null,
                Encoding.PNG);
        try {
            Thumbnail ours = thumbnailer.draw(model.read(Limits.DEFAULT), options);
            pen.drawImage(Picture.of(ours.file()).image(), 0, 0, null);
            if (besideThree) {
                pen.drawImage(Picture.of(byThree(model, ours.shot(), options)).image(), size, 0, null);
            }
        } catch (Refusal | PlaywrightException | IOException e) {
            fail(model.path(), e.getMessage());
        }
    }

    private byte[] byThree(ModelFile model, Shot shot, ThumbnailOptions options) throws IOException {
        StringBuilder key =
                new StringBuilder().append(shot).append(options.width()).append(background);
        for (String script : List.of("package.json", "draw.js", "load.js")) {
            key.append(Files.readString(ThreeJs.FOLDER.resolve(script)));
        }
        key.append(ContentHash.of(Files.readAllBytes(model.path())));
        Path cached = Files.createDirectories(CACHE)
                .resolve(ContentHash.of(key.toString().getBytes(UTF_8)) + ".png");
        if (!Files.exists(cached)) {
            if (three == null) {
                three = new ThreeJs();
                System.out.println("three.js draws with " + three.driver());
            }
            Files.write(
                    cached,
                    three.draw(model, shot, size, options.background().color()).png());
        }
        return Files.readAllBytes(cached);
    }

    private void fail(Path file, String reason) {
        failures++;
        System.err.println(file + ": " + reason);
    }
}
