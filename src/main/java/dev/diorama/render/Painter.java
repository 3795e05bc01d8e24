package dev.diorama.render;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.material.Texture;
import dev.diorama.view.DrawList;
import java.nio.FloatBuffer;
import java.util.List;

/** Draws pictures in the current GL context. The page's counterpart is painter.js. */
final class Painter {
    private final Programs programs = new Programs();
    private final RenderTarget target = new RenderTarget();
    private final int instanceBuffer = glGenBuffers();
    private final DeviceCache cache;

    Painter(long cacheBytes) {
        cache = new DeviceCache(cacheBytes);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, glGenBuffers());
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDisable(GL_DITHER);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }

    Pixels paint(DrawList list, Batches batches, boolean antialias) {
        Backdrop backdrop = Backdrop.of(list.display().background());
        Pixels pixels = new Pixels(list.camera().width(), list.camera().height(), backdrop);
        List<Tile> tiles = Tile.covering(pixels.width(), pixels.height());
        target.prepare(tiles.get(0), antialias);
        storeInstances(batches.instances());
        try {
            for (Tile tile : tiles) {
                glBufferData(GL_UNIFORM_BUFFER, FrameUniforms.of(list, tile), GL_STREAM_DRAW);
                target.begin(tile, backdrop);
                long first = 0;
                for (Batches.Batch batch : batches.calls()) {
                    draw(batch.state(), first, batch.items().size());
                    first += batch.items().size();
                }
                target.read(tile, pixels);
            }
        } finally {
            cache.finishPicture();
        }
        return pixels;
    }

    private void storeInstances(FloatBuffer instances) {
        glBindBuffer(GL_ARRAY_BUFFER, instanceBuffer);
        glBufferData(GL_ARRAY_BUFFER, instances.array(), GL_STREAM_DRAW);
        GlFailure.check("storing the items");
    }

    private void draw(DrawState state, long first, int count) {
        Texture texture = state.texture();
        if (texture != null) {
            cache.get(texture.image().hash(), DeviceImage.class, () -> DeviceImage.upload(texture.image()))
                    .bind(texture);
        }
        DeviceMesh mesh = cache.get(
                state.mesh().hash() + state.drawnAs(),
                DeviceMesh.class,
                () -> DeviceMesh.upload(state.mesh(), state.drawnAs()));
        mesh.bind();
        pointAtInstances(first, state.passes());
        programs.use(state.features());
        toggle(GL_CULL_FACE, state.cullsBackFaces());
        toggle(GL_BLEND, state.isBlended());
        glDepthMask(!state.isBlended());
        glFrontFace(state.clockwise() ? GL_CW : GL_CCW);
        mesh.draw(count * state.passes());
    }

    /** GL 3.3 has no base instance, so the attributes move instead. */
    private void pointAtInstances(long first, int passes) {
        glBindBuffer(GL_ARRAY_BUFFER, instanceBuffer);
        for (int location = 0; location < Batches.VECTORS; location++) {
            long offset = first * Batches.INSTANCE_BYTES + location * 4L * Float.BYTES;
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location, 4, GL_FLOAT, false, Batches.INSTANCE_BYTES, offset);
            glVertexAttribDivisor(location, passes);
        }
    }

    private static void toggle(int capability, boolean on) {
        if (on) {
            glEnable(capability);
        } else {
            glDisable(capability);
        }
    }
}
