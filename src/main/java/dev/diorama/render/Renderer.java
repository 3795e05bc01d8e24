package dev.diorama.render;

import dev.diorama.guard.Caller;
import dev.diorama.guard.Refusal;
import dev.diorama.render.dense.Density;
import dev.diorama.render.egl.Drivers;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.label.Labels;
import dev.diorama.render.lens.Sampling;
import dev.diorama.render.lens.Warp;
import dev.diorama.render.pass.Capture;
import dev.diorama.render.pass.Footprint;
import dev.diorama.render.pass.PictureOptions;
import dev.diorama.render.pass.Pixels;
import dev.diorama.render.queue.Places;
import dev.diorama.render.sensor.Areas;
import dev.diorama.render.sensor.Outlines;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawList;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
        private @Nullable Sampling sampling;

        private Turn(String scene) {
            this.scene = scene;
        }

        public Pixels paint(DrawList list, PictureOptions options) {
            Batches batches = batchesOf(list);
            Footprint footprint = options.groundShadow() ? Footprint.of(list) : null;
            Sampling lens = samplingOf(list.camera());
            Pixels drawn = gl.call(
                    scene,
                    (painter, checkpoint) ->
                            painter.paint(list, batches, asDrawn(options, lens), footprint, checkpoint));
            return finish(drawn, list, lens, options);
        }

        /** Both {@link #paint} and {@link #sense(DrawList, boolean, Function)}, for less work. */
        public Capture capture(
                DrawList list, boolean antialias, boolean normals, Function<String, @Nullable String> objectOf) {
            Batches batches = batchesOf(list);
            Sampling lens = samplingOf(list.camera());
            PictureOptions options = PictureOptions.ofScene(antialias);
            Capture drawn = gl.call(
                    scene,
                    (painter, checkpoint) -> painter.capture(
                            list, batches, asDrawn(options, lens), checkpoint, pass -> pass.image(lens, normals)));
            drawn.sensed().takeOver();
            drawn.sensed().identify(list.items(), batches, objectOf);
            return new Capture(finish(drawn.color(), list, lens, options), drawn.sensed());
        }

        /** A pinhole picture has four pixels or more for each of the lens's, which smooths edges as well. */
        private static PictureOptions asDrawn(PictureOptions options, Sampling lens) {
            return lens instanceof Warp ? new PictureOptions(false, options.groundShadow(), options.once()) : options;
        }

        /** Bends the picture, and adds its labels. */
        private Pixels finish(Pixels drawn, DrawList list, Sampling lens, PictureOptions options) {
            drawn.takeOver();
            TimeLimit limit = new TimeLimit(timeLimit, Caller.current());
            Pixels pixels = lens instanceof Warp warp ? drawn.through(warp, options.antialias(), limit::check) : drawn;
            Labels.draw(list, (plate, left, top) -> {
                limit.check();
                pixels.layOver(plate, left, top);
            });
            return pixels;
        }

        /** Depths, and an id for each node. */
        public SensorImage sense(DrawList list) {
            return sense(list, false, node -> node);
        }

        /** {@code objectOf} gives the id that a node's pixels get, or null for none. */
        public SensorImage sense(DrawList list, boolean normals, Function<String, @Nullable String> objectOf) {
            Batches batches = batchesOf(list);
            Sampling lens = samplingOf(list.camera());
            SensorImage image = gl.call(
                    scene,
                    (painter, checkpoint) ->
                            painter.sense(list, batches, checkpoint, pass -> pass.image(lens, normals)));
            image.takeOver();
            image.identify(list.items(), batches, objectOf);
            return image;
        }

        /** The pixels that each of the objects would cover if it were alone. */
        public Areas outline(DrawList list, List<String> objects, Function<String, @Nullable String> objectOf) {
            Batches batches = batchesOf(list);
            Outlines outlines = new Outlines(list, batches, objects, objectOf);
            Sampling lens = samplingOf(list.camera());
            return gl.call(
                    scene,
                    (painter, checkpoint) ->
                            painter.sense(list, batches, checkpoint, pass -> outlines.draw(pass, lens)));
        }

        private Batches batchesOf(DrawList list) {
            boolean isLlvmpipe = Drivers.isLlvmpipe(status().name());
            return Batches.of(list, isLlvmpipe ? Density.in(list) : Batches.Choice.NONE)
                    .withPagesLoaded();
        }

        /** The drawings of a capture share one. */
        private Sampling samplingOf(ViewCamera camera) {
            if (sampling == null || !sampling.fits(camera)) {
                sampling = Sampling.of(camera, new TimeLimit(timeLimit, Caller.current())::check);
            }
            return sampling;
        }
    }

    /** Lets the pictures that are being drawn finish, and frees the device. */
    @Override
    public void close() {
        gl.close();
    }
}
