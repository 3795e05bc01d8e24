package dev.diorama.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.FrameUniforms;
import dev.diorama.render.gpu.TextureUnits;
import dev.diorama.render.gpu.Tile;
import dev.diorama.render.light.ShadowAtlas;
import dev.diorama.view.list.DrawList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4d;

/** Square layers of depths that the shadow pass draws into, and that shaders compare against. The page's counterpart is shadow-maps.js. */
final class ShadowMaps {
    private final int size;
    private final int texture = glGenTextures();
    private final int framebuffer = glGenFramebuffers();
    private int layers;

    ShadowMaps(int size) {
        this.size = size;
        bind();
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }

    /** Draws all maps of a picture, and leaves them bound. */
    void draw(Drawer drawer, DrawList list, Batches batches) {
        makeRoom(batches.atlas().layers());
        List<Batches.Batch> casting = Stream.concat(batches.calls().stream(), batches.casters().stream())
                .filter(batch -> batch.state().castsShadows())
                .toList();
        for (ShadowAtlas.Cell cell : batches.atlas().all()) {
            if (cell.x() == 0 && cell.y() == 0) {
                clear(cell.layer());
            }
            Matrix4d toClip = FrameUniforms.fromAnchor(cell.projection(), list.camera());
            drawer.setView(toClip, new Tile(cell.x(), cell.y(), cell.side(), cell.side()));
            CasterCulling culling = new CasterCulling(
                    batches, toClip, list.lighting().lights().get(cell.light()), FrameUniforms.anchor(list.camera()));
            casting.forEach(batch -> culling.draw(drawer, batch));
        }
    }

    void makeRoom(int wanted) {
        bind();
        if (wanted > layers) {
            layers = wanted;
            glTexImage3D(
                    GL_TEXTURE_2D_ARRAY,
                    0,
                    GL_DEPTH_COMPONENT32F,
                    size,
                    size,
                    layers,
                    0,
                    GL_DEPTH_COMPONENT,
                    GL_FLOAT,
                    0L);
            GlFailure.check("making room for shadows");
        }
    }

    /** The next calls draw into this layer. */
    void clear(int layer) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0, layer);
        glDepthMask(true);
        glClear(GL_DEPTH_BUFFER_BIT);
    }

    /** The reversed depths of the layer that was drawn last, row by row. */
    float[] read() {
        float[] depths = new float[size * size];
        glReadPixels(0, 0, size, size, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
        return depths;
    }

    private void bind() {
        glActiveTexture(GL_TEXTURE0 + TextureUnits.SHADOW_MAPS);
        glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    }
}
