package dev.diorama.render;

/**
 * How a {@link Renderer} runs.
 *
 * @param device {@code auto} for a GPU if there is one, {@code software}, or the index of an EGL device
 * @param cacheBytes how much the meshes and textures that stay on the device between pictures may take
 * @param queueLength how many pictures may be under way at once, the one being drawn included
 */
public record RenderOptions(String device, long cacheBytes, int queueLength) {
    public RenderOptions {
        if (cacheBytes < 0) {
            throw new IllegalArgumentException("The render cache's size cannot be negative.");
        }
        if (queueLength < 1) {
            throw new IllegalArgumentException("The render queue's length must be at least 1.");
        }
    }
}
