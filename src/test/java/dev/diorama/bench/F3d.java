package dev.diorama.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** F3D, as a process for each picture. The X server that it needs is started once, and is not timed. */
final class F3d implements AutoCloseable {
    private final Process server;
    private final String display;
    private final Path picture;

    F3d() throws IOException {
        picture = Files.createTempFile("f3d", ".png");
        server = new ProcessBuilder(
                        "Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "640x640x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        display = ":" + server.inputReader().readLine();
    }

    /** Empty if it made no picture. */
    Optional<Drawn> draw(Path model, int side) throws IOException, InterruptedException {
        Files.deleteIfExists(picture);
        ProcessBuilder command = new ProcessBuilder(
                        "f3d",
                        "--dry-run",
                        "--quiet",
                        "--fxaa",
                        "--resolution=" + side + "," + side,
                        "--output=" + picture,
                        model.toAbsolutePath().toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        command.environment().put("DISPLAY", display);
        long start = System.nanoTime();
        Process f3d = command.start();
        if (!f3d.waitFor(1, TimeUnit.MINUTES)) {
            f3d.destroyForcibly();
            return Optional.empty();
        }
        return Files.exists(picture) ? Optional.of(Drawn.since(start, Files.readAllBytes(picture))) : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        server.destroy();
        Files.deleteIfExists(picture);
    }
}
