package dev.diorama.render;

import java.time.Duration;

/**
 * How a {@link Renderer} runs.
 *
 * @param device {@code auto} for a GPU if there is one, {@code software}, or the index of an EGL device
 * @param cacheBytes how much the meshes and textures on the device may take
 * @param queueLength how many pictures may be under way at once, those being drawn included
 * @param contexts how many pictures may be drawn at once
 * @param timeLimit how long a picture may be drawn for, and how long it may wait for that
 */
public record RenderOptions(String device, long cacheBytes, int queueLength, int contexts, Duration timeLimit) {
    private static final Duration ALL_DAY = Duration.ofDays(1);

    /** Each context compiles the shaders for itself, and the software driver spreads each picture over the cores anyway. */
    private static final int MOST_USUAL_CONTEXTS = 4;

    public RenderOptions {
        if (cacheBytes < 0) {
            throw new IllegalArgumentException("The render cache's size cannot be negative.");
        }
        if (queueLength < 1) {
            throw new IllegalArgumentException("The render queue's length must be at least 1.");
        }
        if (contexts < 1) {
            throw new IllegalArgumentException("There must be at least 1 render context.");
        }
        if (timeLimit.toMillis() < 1 || timeLimit.compareTo(ALL_DAY) > 0) {
            throw new IllegalArgumentException("The render time limit must be from 1 ms to a day.");
        }
    }

    /** For a command, whose pictures keep nobody else waiting. */
    public RenderOptions(String device, long cacheBytes, int queueLength) {
        this(device, cacheBytes, queueLength, usualContexts(), ALL_DAY);
    }

    public static int usualContexts() {
        return Math.min(Runtime.getRuntime().availableProcessors(), MOST_USUAL_CONTEXTS);
    }
}
