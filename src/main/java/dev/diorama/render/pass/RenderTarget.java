package dev.diorama.render.pass;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.render.egl.GlFailure;
import dev.diorama.render.gpu.Staging;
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
    private final int resolvedColor = glGenRenderbuffers();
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
        attach(resolvedColor, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
        glBindFramebuffer(GL_FRAMEBUFFER, drawn);
        attach(drawnColor, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
        attach(drawnDepth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
        GlFailure.check("making room for the picture");
    }

    private void attach(int renderbuffer, int attachment, int format, int sampleCount) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, sampleCount, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    }

    void clear(Backdrop backdrop) {
        glBindFramebuffer(GL_FRAMEBUFFER, drawn);
        glDepthMask(true);
        glClearBufferfv(GL_COLOR, 0, backdrop.clearColor());
        glClear(GL_DEPTH_BUFFER_BIT);
    }

    void read(Tile tile, Pixels into) {
        int w = tile.width();
        int h = tile.height();
        if (samples > 0) {
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
            glBlitFramebuffer(0, 0, w, h, 0, 0, w, h, GL_COLOR_BUFFER_BIT, GL_NEAREST);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
        }
        try (Staging staging = new Staging((long) w * h * Pixels.CHANNELS)) {
            ByteBuffer bottomUp = staging.bytes();
            glReadPixels(0, 0, w, h, GL_RGBA, GL_UNSIGNED_BYTE, bottomUp);
            into.set(tile, bottomUp);
        }
    }
}
