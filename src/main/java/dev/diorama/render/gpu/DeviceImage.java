package dev.diorama.render.gpu;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Slot;
import dev.diorama.material.environment.Environment;
import dev.diorama.material.environment.Skybox;
import dev.diorama.material.image.Image;
import dev.diorama.material.image.Images;
import dev.diorama.render.egl.GlFailure;
import java.nio.ByteBuffer;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** An image or an environment on the device. */
public record DeviceImage(int name, long bytes) implements DeviceCache.Resource {
    private static final int STRIP_BYTES = 1 << 17;

    /** Stores an image with its mipmaps, as the slot reads it: as sRGB colours or as plain numbers. */
    public static DeviceImage upload(Image image, Slot slot) {
        int largest = glGetInteger(GL_MAX_TEXTURE_SIZE);
        if (Math.max(image.width(), image.height()) > largest) {
            throw Refusal.tooLarge("A texture is " + image.width() + " × " + image.height()
                    + " pixels, and the device takes at most " + largest + " a side.");
        }
        byte[] rgba = Images.decodeRgba(image);
        int name = glGenTextures();
        TextureUnits.bind(TextureUnits.of(slot), name);
        int format = slot.isSrgb() ? GL_SRGB8_ALPHA8 : GL_RGBA8;
        Mipmap level = new Mipmap(image.width(), image.height(), rgba, slot.isSrgb());
        // With a filter that takes mipmaps, as a new texture has, the driver makes room for all levels at once.
        for (int number = 0; level != null; number++) {
            // The next level is made while this one is stored.
            ForkJoinTask<@Nullable Mipmap> next =
                    ForkJoinTask.adapt(level::next).fork();
            glTexImage2D(GL_TEXTURE_2D, number, format, level.width, level.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, 0L);
            store(level, number);
            level = next.join();
        }
        GlFailure.check("storing a texture");
        // The mipmaps add a third.
        return new DeviceImage(name, rgba.length * 4L / 3);
    }

    /** In strips, which stay in the processor's cache on their way. */
    private static void store(Mipmap level, int number) {
        int rowBytes = level.rgba.length / level.height;
        int most = Math.min(Math.max(STRIP_BYTES / rowBytes, 1), level.height);
        try (Staging staging = new Staging((long) most * rowBytes)) {
            for (int row = 0; row < level.height; row += most) {
                int rows = Math.min(most, level.height - row);
                glTexSubImage2D(
                        GL_TEXTURE_2D,
                        number,
                        0,
                        row,
                        level.width,
                        rows,
                        GL_RGBA,
                        GL_UNSIGNED_BYTE,
                        staging.bytes().put(0, level.rgba, row * rowBytes, rows * rowBytes));
            }
        }
    }

    public static DeviceImage upload(Environment environment) {
        return upload(TextureUnits.ENVIRONMENT, Environment.WIDTH, Environment.HEIGHT, environment.texels());
    }

    public static DeviceImage upload(Skybox skybox) {
        DeviceImage stored = upload(TextureUnits.BEHIND, skybox.width(), skybox.height(), skybox.texels());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        return stored;
    }

    private static DeviceImage upload(int unit, int width, int height, ByteBuffer radiance) {
        int name = TextureUnits.newTexture(unit, GL_LINEAR);
        int bytes = radiance.remaining();
        try (Staging staging = new Staging(bytes)) {
            glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    GL_RGB9_E5,
                    width,
                    height,
                    0,
                    GL_RGB,
                    GL_UNSIGNED_INT_5_9_9_9_REV,
                    staging.bytes().put(radiance).flip());
        }
        return new DeviceImage(name, bytes);
    }

    @Override
    public void delete() {
        glDeleteTextures(name);
    }
}
