package dev.diorama.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Drawer;
import dev.diorama.render.gpu.Pass;
import dev.diorama.render.gpu.TextureUnits;
import java.util.stream.Stream;
import org.joml.Matrix4dc;

/** A square of depths that the shadow pass draws into, and that shaders compare against. */
final class DepthMap {
    private final int size;
    private final int texture = TextureUnits.newTexture(TextureUnits.SHADOW_MAP, GL_LINEAR);
    private final int framebuffer = glGenFramebuffers();

    DepthMap(int size) {
        this.size = size;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, size, size, 0, GL_DEPTH_COMPONENT, GL_FLOAT, 0L);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        GlFailure.check("making room for shadows");
    }

    /** Draws batches as the uniform block's shadow projection, {@code toClip}, sees them, and leaves the map bound. */
    void draw(Drawer drawer, Matrix4dc toClip, Stream<Batches.Batch> batches) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        drawer.setView(toClip, size, size);
        glDepthMask(true);
        glClear(GL_DEPTH_BUFFER_BIT);
        batches.forEachOrdered(batch -> drawer.draw(Pass.SHADOW, batch.state().silhouette(), batch));
        TextureUnits.bind(TextureUnits.SHADOW_MAP, texture);
    }

    /** The depths from 0 to 1, row by row. */
    float[] read() {
        float[] depths = new float[size * size];
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glReadPixels(0, 0, size, size, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
        return depths;
    }
}
