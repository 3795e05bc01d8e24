package dev.diorama.render;

import dev.diorama.guard.Refusal;
import dev.diorama.view.DrawList;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Turns draw lists into PNGs through EGL, with no display. Any thread may call it. */
public final class Renderer implements AutoCloseable {
    private final GlThread gl;
    private final int queueLength;
    private final Semaphore places;

    private Renderer(GlThread gl, int queueLength) {
        this.gl = gl;
        this.queueLength = queueLength;
        this.places = new Semaphore(queueLength);
    }

    /**
     * Opens the device. On a machine with no EGL or no driver this still returns, and {@link #status} says why.
     *
     * @throws IllegalArgumentException if the options name a device that the machine lacks
     */
    public static Renderer start(RenderOptions options) {
        return new Renderer(GlThread.start(options), options.queueLength());
    }

    public RendererStatus status() {
        return gl.status();
    }

    /**
     * Draws a picture of the size of the list's camera, as 8-bit sRGB with straight alpha.
     *
     * @param list is called on the caller's thread, and only once the picture has a place in the queue
     * @throws Refusal if there is no renderer, the queue is full, or the picture does not fit in memory
     */
    public byte[] renderPng(Supplier<DrawList> list, PictureOptions options) {
        String problem = status().problem();
        if (problem != null) {
            throw new Refusal(Refusal.Kind.UNAVAILABLE, problem);
        }
        if (!places.tryAcquire()) {
            throw new Refusal(
                    Refusal.Kind.BUSY,
                    "The render queue is full: it holds " + queueLength + ". Try again in a moment.");
        }
        try {
            DrawList drawn = list.get();
            Batches batches = Batches.of(drawn);
            Footprint footprint = options.groundShadow() ? Footprint.of(drawn) : null;
            return PngEncoder.encode(gl.call(painter -> painter.paint(drawn, batches, options.antialias(), footprint)));
        } finally {
            places.release();
        }
    }

    /** The same, with no ground shadow. */
    public byte[] renderPng(Supplier<DrawList> list, boolean antialias) {
        return renderPng(list, new PictureOptions(antialias, false));
    }

    /** Lets the pictures that are queued finish, and frees the device. */
    @Override
    public void close() {
        gl.close();
    }
}
