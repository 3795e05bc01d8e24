package dev.diorama.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.guard.Memory;
import dev.diorama.material.environment.Environment;
import dev.diorama.render.dense.DensePass;
import dev.diorama.render.egl.Drivers;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.DeviceCache;
import dev.diorama.render.gpu.DeviceImage;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.Feature;
import dev.diorama.render.gpu.FrameUniforms;
import dev.diorama.render.gpu.Pass;
import dev.diorama.render.gpu.TextureUnits;
import dev.diorama.render.gpu.Tile;
import dev.diorama.render.hidden.HiddenPrimitives;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.render.sensor.SensorPass;
import dev.diorama.render.sensor.SensorTarget;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.Shadow;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Draws pictures in the current GL context, pass by pass. The page's counterpart is painter.js. */
public final class Painter {
    private final RenderTarget target = new RenderTarget();
    private final boolean skipsHidden;
    private final DeviceCache cache;
    private final Drawer drawer;
    // Made when a picture first needs them.
    private @Nullable DensePass densePass;
    private @Nullable ShadowMaps shadowMaps;
    private @Nullable DepthLayers layers;
    private @Nullable SkyPass skyPass;
    private @Nullable EyeDome eyeDome;
    private @Nullable GroundShadow groundShadow;
    private @Nullable SensorTarget sensorTarget;

    public Painter(LongSupplier cacheBytes, double slicePixels) {
        this(cacheBytes, slicePixels, Drivers.isLlvmpipe(glGetString(GL_RENDERER)));
    }

    /** {@code skipsHidden} is for Mesa's software driver; see {@link HiddenPrimitives}. */
    public Painter(LongSupplier cacheBytes, double slicePixels, boolean skipsHidden) {
        this.skipsHidden = skipsHidden;
        cache = new DeviceCache(cacheBytes);
        drawer = new Drawer(cache, slicePixels);

        glDisable(GL_DITHER);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }

    /** With a {@code footprint}, the picture gets a ground shadow. {@code checkpoint} runs often, and may throw. */
    public Pixels paint(
            DrawList list,
            Batches batches,
            PictureOptions options,
            @Nullable Footprint footprint,
            Runnable checkpoint) {
        Backdrop backdrop = Backdrop.of(list.display().background().color());
        Pixels pixels = new Pixels(list.camera().drawnWidth(), list.camera().drawnHeight(), backdrop);
        boolean looksAround = batches.calls().stream()
                .anyMatch(batch -> isGlass(batch) || batch.state().hasEyeDome());
        List<Tile> tiles = looksAround
                ? Tile.coveringWithMargins(pixels.width(), pixels.height())
                : Tile.covering(pixels.width(), pixels.height());
        target.prepare(tiles.get(0).widened(pixels.width(), pixels.height()), options.antialias());
        drawer.begin(list, batches, checkpoint);
        try {
            if (footprint != null) {
                groundShadow()
                        .prepare(drawer, FrameUniforms.fromAnchor(footprint.projection(), list.camera()), batches);
            }
            if (list.shadow() != null) {
                shadowMaps = shadowMaps != null ? shadowMaps : new ShadowMaps(Shadow.SIZE);
                shadowMaps.draw(drawer, list, batches);
            }
            bind(list.display().surroundings());
            for (Tile tile : tiles) {
                Tile drawn = looksAround ? tile.widened(pixels.width(), pixels.height()) : tile;
                setView(list, drawn);
                target.clear(backdrop);
                drawBackground(list, footprint, drawn);
                drawSurfaces(list, batches, drawn);
                target.read(tile, drawn, pixels);
            }
        } finally {
            drawer.end();
            if (options.once()) {
                cache.dropNew();
            }
            cache.finishPicture();
        }
        return pixels;
    }

    /** Both {@link #paint} and {@link #sense}, for less work. */
    public Capture capture(
            DrawList list,
            Batches batches,
            PictureOptions options,
            Runnable checkpoint,
            Function<SensorPass, SensorImage> sensing) {
        Supplier<Capture> both = () ->
                new Capture(paint(list, batches, options, null, checkpoint), sense(list, batches, checkpoint, sensing));
        // Between the two, a picture of many tiles would have to keep too much.
        boolean isOneTile = Math.max(list.camera().drawnWidth(), list.camera().drawnHeight()) <= Tile.SIDE;
        return isOneTile && batches.calls().stream().anyMatch(Batches.Batch::isDense)
                ? densePass().inOnePass(list.camera(), both)
                : both.get();
    }

    /** Runs a drawing of depths and ids. */
    public <T> T sense(DrawList list, Batches batches, Runnable checkpoint, Function<SensorPass, T> drawing) {
        if (sensorTarget == null) {
            sensorTarget = new SensorTarget();
        }
        drawer.begin(list, batches, checkpoint);
        try {
            return drawing.apply(new SensorPass(sensorTarget, drawer, this::densePass, list, batches));
        } finally {
            drawer.end();
            cache.finishPicture();
        }
    }

    private void setView(DrawList list, Tile tile) {
        drawer.setView(FrameUniforms.toClip(list.camera(), tile), tile.atOrigin());
    }

    private DensePass densePass() {
        if (densePass == null) {
            densePass = new DensePass(drawer);
        }
        return densePass;
    }

    private GroundShadow groundShadow() {
        if (groundShadow == null) {
            groundShadow = new GroundShadow();
        }
        return groundShadow;
    }

    private void drawBackground(DrawList list, @Nullable Footprint footprint, Tile tile) {
        if (list.display().background().showsEnvironment()) {
            skyPass = skyPass != null ? skyPass : new SkyPass();
            skyPass.draw(list.display().surroundings().skybox(), cache);
        }
        if (footprint != null) {
            groundShadow().draw(footprint, list.camera(), tile);
        }
    }

    private void bind(Environment environment) {
        DeviceImage stored =
                cache.getForPicture(environment.hash(), DeviceImage.class, () -> DeviceImage.upload(environment));
        cache.keep(environment.hash());
        TextureUnits.bind(TextureUnits.ENVIRONMENT, stored.name());
    }

    private void drawSurfaces(DrawList list, Batches batches, Tile tile) {
        glDisable(GL_BLEND);
        glDepthMask(true);
        if (batches.calls().stream().anyMatch(batch -> batch.state().hasEyeDome())) {
            draw(batches.calls(), batch -> batch.state().hasEyeDome());
            eyeDome = eyeDome != null ? eyeDome : new EyeDome();
            eyeDome.shade(target, tile.atOrigin());
        }
        List<Batches.Batch> dense =
                batches.calls().stream().filter(Batches.Batch::isDense).toList();
        if (!dense.isEmpty()) {
            densePass().paint(dense, batches, list.camera(), tile);
        }
        Memory.inScratch(() -> drawOpaque(list, batches, tile));
        List<Batches.Batch> blended = batches.calls().stream()
                .filter(batch -> batch.state().isBlended())
                .toList();
        if (blended.isEmpty()) {
            return;
        }
        layers = layers != null ? layers : new DepthLayers();
        int count = layers.peel(drawer, blended, tile.atOrigin());
        target.bind();
        glDepthMask(false);
        for (int layer = count - 1; layer >= 0; layer--) {
            layers.bind(layer);
            if (blended.stream().anyMatch(Painter::isGlass)) {
                target.copyForGlass();
                glDisable(GL_BLEND);
                draw(blended, Painter::isGlass);
            }
            glEnable(GL_BLEND);
            draw(blended, batch -> !isGlass(batch));
        }
    }

    private void drawOpaque(DrawList list, Batches batches, Tile tile) {
        Map<Integer, BitSet> shown = skipsHidden && glGetInteger(GL_SAMPLES) == 4
                ? HiddenPrimitives.shownIn(list, batches, tile, drawer::checkpoint)
                : Map.of();
        for (Batches.Batch batch : batches.calls()) {
            if (!batch.isDense() && !batch.state().isBlended() && !batch.state().hasEyeDome()) {
                drawer.drawSurfaces(batch, shown);
            }
        }
    }

    private void draw(List<Batches.Batch> batches, Predicate<Batches.Batch> wanted) {
        batches.stream().filter(wanted).forEachOrdered(batch -> drawer.draw(Pass.SURFACE, batch.state(), batch));
    }

    private static boolean isGlass(Batches.Batch batch) {
        return batch.state().has(Feature.TRANSMISSION);
    }
}
