package dev.diorama.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.thumbnail.ThumbnailOptions;
import dev.diorama.thumbnail.Thumbnailer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest {
    @Test
    void anErrorInAWorkerIsAFailure() throws InterruptedException {
        Path throwing = (Path) Proxy.newProxyInstance(null, new Class<?>[] {Path.class}, (path, method, arguments) -> {
            if (method.getName().equals("toString")) {
                return "oak.glb";
            }
            throw new UnsatisfiedLinkError("no javajpeg");
        });
        StringWriter text = new StringWriter();
        Progress progress = new Progress(new PrintWriter(text), new PrintWriter(text), true);

        new Batch(new Thumbnailer(null, Limits.DEFAULT), ThumbnailOptions.DEFAULT, progress)
                .run(List.of(new Job(new ModelFile(throwing, Path.of("")), Path.of("oak.png"))), 1);

        assertThat(progress.finish()).isFalse();
        assertThat(text.toString()).contains("Failed: oak.glb", "no javajpeg");
    }
}
