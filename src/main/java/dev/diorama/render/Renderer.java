package dev.diorama.render;

import dev.diorama.guard.Caller;
import dev.diorama.guard.Refusal;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.label.Labels;
import dev.diorama.render.pass.Footprint;
import dev.diorama.render.pass.PictureOptions;
import dev.diorama.render.pass.Pixels;
import dev.diorama.render.queue.Places;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.view.list.DrawList;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;

/** Turns draw lists into PNGs through EGL, with no display. Any thread may call it. */
public final class Renderer implements AutoCloseable {
    private final Contexts gl;
    private final Places places;
    private final Duration timeLimit;

    private Renderer(RenderOptions options) {
        this.gl = new Contexts(options);
        this.places = new Places(options.queueLength());
        this.timeLimit = options.timeLimit();
    }

    /**
     * Opens the device. On a machine with no EGL or no driver this still returns, and {@link #status} says why.
     *
     * @throws IllegalArgumentException if the options name a device that the machine lacks
     */
    public static Renderer start(RenderOptions options) {
        return new Renderer(options);
    }

    public RendererStatus status() {
        return gl.status();
    }

    /**
     * Gives the work a place in the queue, and runs it on the caller's thread. Only its drawing takes a GL context, so
     * one picture is culled and another encoded while a third is drawn.
     *
     * @param scene whose share of the queue and the contexts it takes
     * @throws Refusal if there is no renderer, the queue is full, the caller leaves, or a picture takes too much memory or
     *     time
     */
    public <T> T inTurn(String scene, Function<Turn, T> work) {
        String problem = status().problem();
        if (problem != null) {
            throw new Refusal(Refusal.Kind.UNAVAILABLE, problem);
        }
        places.take(scene);
        try {
            return work.apply(new Turn(scene));
        } finally {
            places.giveBack(scene);
        }
    }

    /** One picture of no scene, as 8-bit sRGB with straight alpha. The list is asked for once it has a place in the queue. */
    public byte[] renderPng(Supplier<DrawList> list, boolean antialias) {
        return inTurn(
                "",
                turn -> turn.paint(list.get(), PictureOptions.ofScene(antialias))
                        .png());
    }

    /** A place in the queue. What it draws has the size of the list's camera. */
    public final class Turn {
        private final String scene;

        private Turn(String scene) {
            this.scene = scene;
        }

        public Pixels paint(DrawList list, PictureOptions options) {
            Batches batches = Batches.of(list);
            Footprint footprint = options.groundShadow() ? Footprint.of(list) : null;
            Pixels pixels = gl.call(
                    scene, (painter, checkpoint) -> painter.paint(list, batches, options, footprint, checkpoint));
            TimeLimit limit = new TimeLimit(timeLimit, Caller.current());
            Labels.draw(list, (plate, left, top) -> {
                limit.check();
                pixels.layOver(plate, left, top);
            });
            return pixels;
        }

        public SensorImage sense(DrawList list) {
            Batches batches = Batches.of(list);
            SensorImage image = gl.call(scene, (painter, checkpoint) -> painter.sense(list, batches, checkpoint));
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
