package dev.diorama.render.dense;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.render.egl.GlFailure;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** An array that shaders read, and that is written in place. It keeps the most room that it has needed. */
final class TextureBuffer {
    private final int buffer = glGenBuffers();
    private final int texture = glGenTextures();
    private final int unit;
    private final int format;
    private long capacity;

    TextureBuffer(int unit, int format) {
        this.unit = unit;
        this.format = format;
    }

    /** The bytes are good only while {@code writer} runs. */
    void write(long bytes, Consumer<ByteBuffer> writer) {
        glBindBuffer(GL_TEXTURE_BUFFER, buffer);
        if (bytes > capacity) {
            capacity = bytes + bytes / 8;
            glBufferData(GL_TEXTURE_BUFFER, capacity, GL_STREAM_DRAW);
            GlFailure.check("making room for small triangles");
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_BUFFER, texture);
            glTexBuffer(GL_TEXTURE_BUFFER, format, buffer);
        }
        ByteBuffer mapped = requireNonNull(glMapBufferRange(GL_TEXTURE_BUFFER, 0, bytes, GL_MAP_WRITE_BIT));
        try {
            writer.accept(mapped);
        } finally {
            glBindBuffer(GL_TEXTURE_BUFFER, buffer);
            glUnmapBuffer(GL_TEXTURE_BUFFER);
        }
    }
}
