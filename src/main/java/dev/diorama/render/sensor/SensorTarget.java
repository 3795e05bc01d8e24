package dev.diorama.render.sensor;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.FrameUniforms;
import dev.diorama.render.gpu.Pass;
import dev.diorama.render.gpu.Staging;
import dev.diorama.render.gpu.Tile;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawList;
import java.util.List;
import java.util.function.Consumer;

/** The framebuffer of the sensor pass: for each pixel the bits of a depth and the number of an instance, unblended. */
public final class SensorTarget {
    private static final int PIXEL_BYTES = 2 * Integer.BYTES;

    private final int framebuffer = glGenFramebuffers();
    private final int values = glGenRenderbuffers();
    private final int depth = glGenRenderbuffers();
    private int width;
    private int height;

    /**  {@code setView} points the drawer and the uniform block at a tile. */
    public void draw(Drawer drawer, DrawList list, Batches batches, Consumer<Tile> setView, SensorImage into) {
        ViewCamera camera = list.camera();
        Vec3 anchor = FrameUniforms.anchor(camera);
        float anchorDepth = (float) camera.depthOf(anchor.x(), anchor.y(), anchor.z());
        List<Tile> tiles = Tile.covering(camera.width(), camera.height());
        prepare(tiles.get(0));
        for (Tile tile : tiles) {
            setView.accept(tile);
            clear();
            for (Batches.Batch batch : batches.calls()) {

                drawer.draw(
                        Pass.SENSOR,
                        batch.state().outline(),
                        batch,
                        program -> glUniform1f(glGetUniformLocation(program, "anchorDepth"), anchorDepth));
            }
            try (Staging staging = new Staging((long) tile.width() * tile.height() * PIXEL_BYTES)) {
                glReadPixels(0, 0, tile.width(), tile.height(), GL_RG_INTEGER, GL_UNSIGNED_INT, staging.bytes());
                into.set(tile, staging.bytes().asIntBuffer());
            }
        }
    }

    private void prepare(Tile largest) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        if (width != largest.width() || height != largest.height()) {
            width = largest.width();
            height = largest.height();
            attach(values, GL_COLOR_ATTACHMENT0, GL_RG32UI);
            attach(depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
            GlFailure.check("making room for depths");
        }
    }

    private void attach(int renderbuffer, int attachment, int format) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    }

    private static void clear() {
        glDisable(GL_BLEND);
        glDepthMask(true);
        glClearBufferuiv(GL_COLOR, 0, new int[4]);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
}
