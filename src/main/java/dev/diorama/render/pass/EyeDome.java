package dev.diorama.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.gpu.Programs;
import dev.diorama.render.gpu.TextureUnits;
import dev.diorama.render.gpu.Tile;

/** Eye-dome shading: darkens the clouds that have been drawn where their neighbouring pixels are nearer. The page's counterpart is eye-dome.js. */
final class EyeDome {
    private final int framebuffer = glGenFramebuffers();
    private final int depths = TextureUnits.newTexture(TextureUnits.BEHIND, GL_NEAREST);
    private final int vertexArray = glGenVertexArrays();
    private final int program = Programs.link("", "sky.vert", "eye-dome.frag");
    private Tile size = new Tile(0, 0, 0, 0);

    /** The target's depths must be those of the clouds alone. */
    void shade(RenderTarget target, Tile viewport) {
        TextureUnits.bind(TextureUnits.BEHIND, depths);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        int width = viewport.width();
        int height = viewport.height();
        if (!viewport.equals(size)) {
            glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0, GL_DEPTH_COMPONENT, GL_FLOAT, 0L);
            glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths, 0);
            glDrawBuffer(GL_NONE);
            GlFailure.check("making room to shade the clouds");
            size = viewport;
        }
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
        target.bind();
        glUseProgram(program);
        glBindVertexArray(vertexArray);
        glDisable(GL_CULL_FACE);
        glDisable(GL_DEPTH_TEST);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ZERO, GL_SRC_COLOR);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
    }
}
