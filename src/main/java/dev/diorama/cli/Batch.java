package dev.diorama.cli;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.thumbnail.Thumbnail;
import dev.diorama.thumbnail.ThumbnailOptions;
import dev.diorama.thumbnail.Thumbnailer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Makes many thumbnails side by side, so that one model is decoded and another encoded while a third is drawn. */
public final class Batch {
    private final Thumbnailer thumbnailer;
    private final ThumbnailOptions options;
    private final Progress progress;
    private final Queue<Job> crowdedOut = new ConcurrentLinkedQueue<>();

    Batch(Thumbnailer thumbnailer, ThumbnailOptions options, Progress progress) {
        this.thumbnailer = thumbnailer;
        this.options = options;
        this.progress = progress;
    }

    void run(List<Job> jobs, int workers) throws InterruptedException {
        progress.expect(jobs.size());
        ExecutorService pool = Executors.newFixedThreadPool(workers);
        try {
            pool.invokeAll(jobs.stream()
                    .map(job -> Executors.callable(() -> attempt(job, workers == 1)))
                    .toList());
        } finally {
            pool.shutdownNow();
        }
        crowdedOut.forEach(job -> attempt(job, true));
    }

    /** Whatever goes wrong with one file, it is reported and the others get their turn. The pool would swallow an error. */
    private void attempt(Job job, boolean alone) {
        try {
            Thumbnail thumbnail = thumbnailer.draw(job.model().read(Limits.DEFAULT), options);
            Files.createDirectories(job.picture().resolveSibling("."));
            Files.write(job.picture(), thumbnail.file());
            progress.done(job, thumbnail.warnings());
        } catch (IOException | RuntimeException | Error failure) {
            if (!alone
                    && (failure instanceof OutOfMemoryError
                            || (failure instanceof Refusal refusal && refusal.is(Refusal.Reason.SHORT_OF_MEMORY)))) {
                crowdedOut.add(job);
            } else {
                progress.failed(job, Progress.reason(failure));
            }
        }
    }
}
