package dev.diorama.render;

/**
 * How a {@link Renderer} runs.
 *
 * @param device {@code auto} for a GPU if there is one, {@code software}, or the index of an EGL device
 * @param cacheBytes how much the meshes and textures that stay on the device between pictures may take
 * @param queueLength how many pictures may be under way at once, those being drawn included
 * @param contexts how many pictures may be drawn at once
 */
public record RenderOptions(String device, long cacheBytes, int queueLength, int contexts) {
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
    }

    public RenderOptions(String device, long cacheBytes, int queueLength) {
        this(device, cacheBytes, queueLength, usualContexts());
    }

    public static int usualContexts() {
        return Math.min(Runtime.getRuntime().availableProcessors(), MOST_USUAL_CONTEXTS);
    }
}
