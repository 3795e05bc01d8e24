package dev.diorama.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.material.environment.Environment;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.DeviceCache;
import dev.diorama.render.gpu.DeviceImage;
import dev.diorama.render.gpu.DrawState;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.Feature;
import dev.diorama.render.gpu.FrameUniforms;
import dev.diorama.render.gpu.Pass;
import dev.diorama.render.gpu.TextureUnits;
import dev.diorama.render.gpu.Tile;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.render.sensor.SensorTarget;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.Shadow;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** Draws pictures in the current GL context, pass by pass. The page's counterpart is painter.js. */
public final class Painter {
    private final RenderTarget target = new RenderTarget();
    private final DeviceCache cache;
    private final Drawer drawer;
    // Made when a picture first needs them.
    private @Nullable DepthMap shadowMap;
    private @Nullable GroundShadow groundShadow;
    private @Nullable SensorTarget sensorTarget;

    public Painter(LongSupplier cacheBytes, double slicePixels) {
        cache = new DeviceCache(cacheBytes);
        drawer = new Drawer(cache, slicePixels);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, glGenBuffers());
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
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
        Backdrop backdrop = Backdrop.of(list.display().background());
        Pixels pixels = new Pixels(list.camera().width(), list.camera().height(), backdrop);
        List<Tile> tiles = Tile.covering(pixels.width(), pixels.height());
        target.prepare(tiles.get(0), options.antialias());
        drawer.begin(list, batches, checkpoint);
        Shadow shadow = list.shadow();
        Matrix4dc sunView = shadow == null ? new Matrix4d() : shadow.projection();
        try {
            if (footprint != null) {
                setUniforms(list, tiles.get(0), footprint.projection());
                groundShadow()
                        .prepare(drawer, FrameUniforms.fromAnchor(footprint.projection(), list.camera()), batches);
            }
            if (shadow != null) {
                setUniforms(list, tiles.get(0), sunView);
                drawShadowMap(FrameUniforms.fromAnchor(sunView, list.camera()), batches);
            }
            bind(list.display().surroundings());
            for (Tile tile : tiles) {
                setView(list, tile, sunView);
                target.clear(backdrop);
                if (footprint != null) {
                    groundShadow().draw(footprint, list.camera(), tile);
                }
                batches.calls().forEach(this::drawSurface);
                target.read(tile, pixels);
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

    public SensorImage sense(DrawList list, Batches batches, Runnable checkpoint) {
        SensorImage image = new SensorImage(list.camera().width(), list.camera().height());
        if (sensorTarget == null) {
            sensorTarget = new SensorTarget();
        }
        drawer.begin(list, batches, checkpoint);
        try {
            sensorTarget.draw(drawer, list, batches, tile -> setView(list, tile, new Matrix4d()), image);
        } finally {
            drawer.end();
            cache.finishPicture();
        }
        return image;
    }

    private void setView(DrawList list, Tile tile, Matrix4dc shadowProjection) {
        setUniforms(list, tile, shadowProjection);
        drawer.setView(FrameUniforms.toClip(list.camera(), tile), tile.width(), tile.height());
    }

    private static void setUniforms(DrawList list, Tile tile, Matrix4dc shadowProjection) {
        glBufferData(GL_UNIFORM_BUFFER, FrameUniforms.of(list, tile, shadowProjection), GL_STREAM_DRAW);
    }

    private GroundShadow groundShadow() {
        if (groundShadow == null) {
            groundShadow = new GroundShadow();
        }
        return groundShadow;
    }

    private void drawShadowMap(Matrix4dc toClip, Batches batches) {
        if (shadowMap == null) {
            shadowMap = new DepthMap(Shadow.SIZE);
        }
        shadowMap.draw(
                drawer,
                toClip,
                Stream.concat(batches.calls().stream(), batches.casters().stream())
                        .filter(batch -> batch.state().castsShadows()));
    }

    private void bind(Environment environment) {
        DeviceImage stored = cache.get(environment.hash(), DeviceImage.class, () -> DeviceImage.upload(environment));
        cache.keep(environment.hash());
        TextureUnits.bind(TextureUnits.ENVIRONMENT, stored.name());
    }

    private void drawSurface(Batches.Batch batch) {
        DrawState state = batch.state();
        if (state.isBlended()) {
            glEnable(GL_BLEND);
        } else {
            glDisable(GL_BLEND);
        }
        glDepthMask(!state.isBlended());
        if (state.has(Feature.TRANSMISSION)) {
            DrawState tint = state.tint();
            glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
            try {
                drawer.draw(Pass.TINT, tint, batch);
            } finally {
                glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
            }
        }
        drawer.draw(Pass.SURFACE, state, batch);
    }
}
