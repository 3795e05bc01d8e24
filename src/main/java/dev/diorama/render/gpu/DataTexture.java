package dev.diorama.render.gpu;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.guard.Refusal;
import java.nio.FloatBuffer;
import java.util.function.Consumer;

/** An array of floats on the device, which a vertex shader reads with {@code texel}. */
final class DataTexture implements DeviceCache.Resource {
    /** As in deform.glsl. */
    private static final int ROW_LENGTH = 4096;

    private static final int[] STORED = {GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F};
    private static final int[] GIVEN = {GL_RED, GL_RG, GL_RGB, GL_RGBA};

    private final int unit;
    private final int name;
    private long bytes;

    DataTexture(int unit) {
        this.unit = unit;
        this.name = TextureUnits.newTexture(unit, GL_NEAREST);
    }

    /** Replaces the content with {@code count} texels of {@code size} floats each, and leaves the texture bound. */
    DataTexture store(long count, int size, Consumer<FloatBuffer> fill) {
        int width = (int) Math.min(count, ROW_LENGTH);
        long height = (count + ROW_LENGTH - 1) / ROW_LENGTH;
        if (height > 1 && height > glGetInteger(GL_MAX_TEXTURE_SIZE)) {
            throw Refusal.tooLarge(
                    "A mesh has more points, lines or morphed vertices than the device draws at once. Split the mesh.");
        }
        bind();
        bytes = width * height * size * Float.BYTES;
        try (Staging staging = new Staging(bytes)) {
            fill.accept(staging.bytes().asFloatBuffer());
            glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    STORED[size - 1],
                    width,
                    (int) height,
                    0,
                    GIVEN[size - 1],
                    GL_FLOAT,
                    staging.bytes());
        }
        return this;
    }

    void bind() {
        TextureUnits.bind(unit, name);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void delete() {
        glDeleteTextures(name);
    }
}
