package dev.diorama.render;

import dev.diorama.guard.Refusal;
import dev.diorama.render.label.Labels;
import dev.diorama.view.DrawList;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;

/** Turns draw lists into PNGs through EGL, with no display. Any thread may call it. */
public final class Renderer implements AutoCloseable {
    private final Contexts gl;
    private final int queueLength;
    private final Semaphore places;

    private Renderer(Contexts gl, int queueLength) {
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
        return new Renderer(new Contexts(options), options.queueLength());
    }

    public RendererStatus status() {
        return gl.status();
    }

    /**
     * Gives the work a place in the queue, and runs it on the caller's thread. Only its drawing takes a GL context, so
     * one picture is culled and another encoded while a third is drawn.
     *
     * @throws Refusal if there is no renderer, the queue is full, or a picture does not fit in memory
     */
    public <T> T inTurn(Function<Turn, T> work) {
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
            return work.apply(new Turn());
        } finally {
            places.release();
        }
    }

    /** One picture, as 8-bit sRGB with straight alpha. The list is asked for once it has a place in the queue. */
    public byte[] renderPng(Supplier<DrawList> list, boolean antialias) {
        return inTurn(turn ->
                turn.paint(list.get(), PictureOptions.ofScene(antialias)).png());
    }

    /** A place in the queue. What it draws has the size of the list's camera. */
    public final class Turn {
        private Turn() {}

        public Pixels paint(DrawList list, PictureOptions options) {
            Batches batches = Batches.of(list);
            Footprint footprint = options.groundShadow() ? Footprint.of(list) : null;
            Pixels pixels = gl.call(painter -> painter.paint(list, batches, options, footprint));
            Labels.draw(list, pixels::layOver);
            return pixels;
        }

        public SensorImage sense(DrawList list) {
            Batches batches = Batches.of(list);
            SensorImage image = gl.call(painter -> painter.sense(list, batches));
            image.identify(list.items(), batches);
            return image;
        }
    }

    /** Lets the pictures that are being drawn finish, and frees the device. */
    @Override
    public void close() {
        gl.close();
    }
}
