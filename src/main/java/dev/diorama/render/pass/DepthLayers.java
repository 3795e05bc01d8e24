package dev.diorama.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.Pass;
import dev.diorama.render.gpu.TextureUnits;
import dev.diorama.render.gpu.Tile;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/** The depths of the nearest blended surfaces at each pixel, for layers.glsl. The page's counterpart is depth-layers.js. */
public final class DepthLayers {
    /** What lies behind the last layer is drawn with it, in the order of the items. */
    public static final int MOST = 8;

    private final int beyondTheEnds = TextureUnits.newTexture(TextureUnits.NEARER_LAYER, GL_NEAREST);
    private final int framebuffer = glGenFramebuffers();
    private final int query = glGenQueries();
    private final IntArrayList textures = new IntArrayList();
    private Tile size = new Tile(0, 0, 0, 0);
    private int count;

    DepthLayers() {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, new float[] {2});
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }

    /** Returns how many layers the batches have to be drawn in. */
    int peel(Drawer drawer, List<Batches.Batch> blended, Tile viewport) {
        if (!viewport.equals(size)) {
            glDeleteTextures(textures.toIntArray());
            textures.clear();
            size = viewport;
        }
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glDepthMask(true);
        count = 0;
        while (count < MOST && peelNext(drawer, blended)) {
            count++;
        }
        // Fragments may cover samples though they cover no pixel's centre.
        return Math.max(count, 1);
    }

    /** For drawing the slab around a layer, counted from the nearest. */
    void bind(int layer) {
        for (int i = 0; i < 3; i++) {
            TextureUnits.bind(TextureUnits.NEARER_LAYER + i, texture(layer - 1 + i));
        }
    }

    private boolean peelNext(Drawer drawer, List<Batches.Batch> blended) {
        if (textures.size() == count) {
            textures.add(TextureUnits.newTexture(TextureUnits.NEARER_LAYER, GL_NEAREST));
            glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    GL_DEPTH_COMPONENT32F,
                    size.width(),
                    size.height(),
                    0,
                    GL_DEPTH_COMPONENT,
                    GL_FLOAT,
                    0L);
            GlFailure.check("making room for blended surfaces");
        }
        bind(count);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, textures.getInt(count), 0);
        glClear(GL_DEPTH_BUFFER_BIT);
        glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
        try {
            blended.forEach(batch -> drawer.draw(Pass.PEEL, batch.state().outline(), batch));
        } finally {
            glEndQuery(GL_ANY_SAMPLES_PASSED);
        }
        return glGetQueryObjecti(query, GL_QUERY_RESULT) != 0;
    }

    private int texture(int layer) {
        return layer >= 0 && layer < count ? textures.getInt(layer) : beyondTheEnds;
    }
}
