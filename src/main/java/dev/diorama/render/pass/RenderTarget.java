package dev.diorama.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.gpu.Staging;
import dev.diorama.render.gpu.TextureUnits;
import dev.diorama.render.gpu.Tile;
import java.nio.ByteBuffer;

/** The framebuffers that a tile is drawn into. They are kept while pictures have the same size. */
final class RenderTarget {
    /** The page takes as many, so that its edges look the same. */
    private static final int SAMPLES = 4;

    private final int drawn = glGenFramebuffers();
    private final int resolved = glGenFramebuffers();
    private final int drawnColor = glGenRenderbuffers();
    private final int drawnDepth = glGenRenderbuffers();
    private final int resolvedColor = TextureUnits.newTexture(TextureUnits.BEHIND, GL_LINEAR);
    private int width;
    private int height;
    private int samples;

    void prepare(Tile largest, boolean antialias) {
        int wanted = antialias ? Math.min(SAMPLES, glGetInteger(GL_MAX_SAMPLES)) : 0;
        if (width == largest.width() && height == largest.height() && samples == wanted) {
            return;
        }
        width = largest.width();
        height = largest.height();
        samples = wanted;
        glBindFramebuffer(GL_FRAMEBUFFER, resolved);
        TextureUnits.bind(TextureUnits.BEHIND, resolvedColor);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, 0L);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, resolvedColor, 0);
        glBindFramebuffer(GL_FRAMEBUFFER, drawn);
        attach(drawnColor, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
        attach(drawnDepth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, samples);
        GlFailure.check("making room for the picture");
    }

    private void attach(int renderbuffer, int attachment, int format, int sampleCount) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, sampleCount, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    }

    void bind() {
        glBindFramebuffer(GL_FRAMEBUFFER, drawn);
    }

    void clear(Backdrop backdrop) {
        bind();
        glDepthMask(true);
        glClearBufferfv(GL_COLOR, 0, backdrop.clearColor());
        glClear(GL_DEPTH_BUFFER_BIT);
    }

    /** Binds a copy of the picture so far, with mipmaps, for glass to show. */
    void copyForGlass() {
        resolve();
        bind();
        TextureUnits.bind(TextureUnits.BEHIND, resolvedColor);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glGenerateMipmap(GL_TEXTURE_2D);
    }

    /** Reads a tile out of the one that was drawn, which may be wider. */
    void read(Tile tile, Tile whole, Pixels into) {
        if (samples > 0) {
            resolve();
            glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
        }
        try (Staging staging = new Staging((long) tile.width() * tile.height() * Pixels.CHANNELS)) {
            ByteBuffer bottomUp = staging.bytes();
            glReadPixels(
                    tile.x() - whole.x(),
                    tile.y() - whole.y(),
                    tile.width(),
                    tile.height(),
                    GL_RGBA,
                    GL_UNSIGNED_BYTE,
                    bottomUp);
            into.set(tile, bottomUp);
        }
    }

    private void resolve() {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
}
