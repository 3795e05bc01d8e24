package dev.diorama.model;

import dev.diorama.guard.Refusal;
import dev.diorama.material.image.Images;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;

/** Decodes a model's images on spare cores, while its reader goes on with the meshes. */
final class ImageProofs implements AutoCloseable {
    /** So that images which are decoded side by side do not crowd each other out of the budget. */
    private static final long LARGEST_IN_BACKGROUND =
            Runtime.getRuntime().maxMemory() / 8 / Runtime.getRuntime().availableProcessors();

    private final List<FutureTask<?>> started = new ArrayList<>();

    /** A refusal from {@link #await} is about {@code subject}. Large images wait until then, when the limits are all met. */
    void start(Images.Unproven unproven, String subject) {
        FutureTask<?> task = new FutureTask<>(() -> prove(unproven, subject), true);
        started.add(task);
        if (unproven.workingBytes() <= LARGEST_IN_BACKGROUND) {
            ForkJoinPool.commonPool().execute(task);
        }
    }

    static void prove(Images.Unproven unproven, String subject) {
        try {
            unproven.prove();
        } catch (Refusal refusal) {
            throw refusal.about(subject);
        }
    }

    /** Takes on those that no other thread has begun, and throws the refusal of the first image that is damaged. */
    void await() {
        started.forEach(FutureTask::run);
        for (FutureTask<?> task : started) {
            try {
                task.get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new Refusal(Refusal.Kind.UNAVAILABLE, "Reading the model was interrupted.");
            }
        }
    }

    /** Spares the work on a file that was refused for another reason. */
    @Override
    public void close() {
        started.forEach(task -> task.cancel(false));
    }
}
