package dev.diorama.cli;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.material.environment.Environment;
import dev.diorama.material.environment.HdrFile;
import dev.diorama.render.RenderOptions;
import dev.diorama.render.Renderer;
import dev.diorama.render.pass.Encoding;
import dev.diorama.scene.component.Background;
import dev.diorama.scene.component.Display;
import dev.diorama.thumbnail.ThumbnailOptions;
import dev.diorama.thumbnail.Thumbnailer;
import dev.diorama.thumbnail.Viewpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "thumbnail",
        description = "Makes a picture of each model, with no server.",
        sortOptions = false,
        abbreviateSynopsis = true,
        mixinStandardHelpOptions = true,
        versionProvider = Commands.Version.class,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Every model has its picture.", "1:Some have none.", "2:Nothing was tried."})
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ThumbnailCommand implements Callable<Integer> {
    private static final ThumbnailOptions USUAL = ThumbnailOptions.DEFAULT;

    @Spec
    CommandLine.Model.CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "<file or folder>", description = "Folders are searched at any depth.")
    List<Path> inputs;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "<folder>",
            description = "Where the pictures go, in the same subfolders as their models.")
    Path output;

    @Option(names = "--width", paramLabel = "<pixels>", description = "By default ${DEFAULT-VALUE}.")
    int width = USUAL.width();

    @Option(names = "--height", paramLabel = "<pixels>", description = "By default ${DEFAULT-VALUE}.")
    int height = USUAL.height();

    @Option(names = "--background", paramLabel = "<colour>", description = "rrggbb, transparent or environment.")
    @Nullable
    String background;

    @Option(names = "--view", description = "auto (the default), front, back, left, right, top, bottom or iso.")
    Viewpoint view = USUAL.view();

    @Option(
            names = "--up",
            paramLabel = "<axis>",
            description = "The files' up axis: x, y, z, -x, -y or -z. By default a file's own, or else y.")
    @Nullable
    String up;

    @Option(names = "--azimuth-deg", paramLabel = "<degrees>", description = "Round from the front towards the right.")
    @Nullable
    Double azimuthDeg;

    @Option(names = "--elevation-deg", paramLabel = "<degrees>", description = "Above the level, from -90 to 90.")
    @Nullable
    Double elevationDeg;

    @Option(names = "--variant", paramLabel = "<name>", description = "One of the models' material variants.")
    @Nullable
    String variant;

    @Option(names = "--environment", paramLabel = "<file>", description = "An .hdr file to light the models.")
    @Nullable
    Path environment;

    @Option(names = "--jpeg", description = "Makes JPEGs in place of PNGs.")
    boolean jpeg;

    @Option(names = "--quality", paramLabel = "<1 to 100>", description = "Of JPEGs, which it implies. By default 90.")
    @Nullable
    Integer quality;

    @Option(names = "--shadow", description = "Stands each model on a soft shadow.")
    boolean shadow;

    @Option(names = "--device", description = "auto (the default), software, or the index of an EGL device.")
    String device = "auto";

    @Option(
            names = {"-q", "--quiet"},
            description = "Reports only failures and warnings.")
    boolean quiet;

    @Override
    public Integer call() throws InterruptedException {
        ThumbnailOptions options = options();
        Progress progress =
                new Progress(spec.commandLine().getOut(), spec.commandLine().getErr(), quiet);
        List<Job> jobs = Job.named(
                ModelSearch.in(inputs, progress::failed),
                output,
                options.encoding().extension());
        if (jobs.isEmpty()) {
            throw Refusal.invalid("Found no model file. In folders, these count: " + ModelSearch.endings() + ".");
        }
        try {
            Files.createDirectories(output);
        } catch (IOException e) {
            throw Refusal.invalid("The output folder cannot be made: " + Progress.reason(e));
        }
        int workers = Math.min(jobs.size(), Runtime.getRuntime().availableProcessors() + 1);
        try (Renderer renderer = startRenderer(workers)) {
            new Batch(new Thumbnailer(renderer, Limits.DEFAULT), options, progress).run(jobs, workers);
        }
        return progress.finish() ? 0 : 1;
    }

    private ThumbnailOptions options() {
        int largest = Limits.DEFAULT.imageSide();
        if (Math.min(width, height) < 1 || Math.max(width, height) > largest) {
            throw Refusal.invalid("--width and --height must be from 1 to " + largest + ".");
        }
        if (quality != null && (quality < 1 || quality > 100)) {
            throw Refusal.invalid("--quality must be from 1 to 100.");
        }
        return new ThumbnailOptions(
                width,
                height,
                background == null
                        ? USUAL.background()
                        : background.equals(Background.ENVIRONMENT_NAME)
                                ? Background.ENVIRONMENT
                                : Background.of(color(background)),
                view,
                ThumbnailOptions.Orbit.of(azimuthDeg, elevationDeg),
                up == null ? null : ThumbnailOptions.axis(up),
                shadow,
                variant,
                environment == null ? null : environment(environment),
                jpeg || quality != null
                        ? new Encoding(Objects.requireNonNullElse(quality, Encoding.USUAL_QUALITY))
                        : Encoding.PNG);
    }

    private static Display.AssetEnvironment environment(Path file) {
        try {
            Environment light = new HdrFile(Files.readAllBytes(file)).environment(Limits.DEFAULT);
            return new Display.AssetEnvironment(file.toString(), light.hash(), light);
        } catch (IOException e) {
            throw Refusal.invalid("The environment cannot be read: " + Progress.reason(e));
        }
    }

    private static Color color(String text) {
        if (text.equals("transparent")) {
            return Color.TRANSPARENT;
        }
        if (!text.matches("#?\\p{XDigit}{6}")) {
            throw Refusal.invalid(
                    "--background is rrggbb, transparent or environment, and not " + Refusal.quote(text) + ".");
        }
        return Color.ofHex("#" + text.replace("#", ""));
    }

    private Renderer startRenderer(int workers) {
        Renderer renderer;
        try {
            renderer = Renderer.start(new RenderOptions(device, 0, workers));
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(String.valueOf(e.getMessage()));
        }
        String problem = renderer.status().problem();
        if (problem != null) {
            renderer.close();
            throw new Refusal(Refusal.Kind.UNAVAILABLE, problem);
        }
        return renderer;
    }
}
