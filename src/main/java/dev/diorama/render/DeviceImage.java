package dev.diorama.render;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Image;
import dev.diorama.material.Images;
import dev.diorama.material.Texture;

/** An sRGB image on the device, with its mipmaps. */
record DeviceImage(int name, long bytes) implements DeviceCache.Resource {
    static DeviceImage upload(Image image) {
        int largest = glGetInteger(GL_MAX_TEXTURE_SIZE);
        if (Math.max(image.width(), image.height()) > largest) {
            throw Refusal.tooLarge("A texture is " + image.width() + " × " + image.height()
                    + " pixels, and the device takes at most " + largest + " a side.");
        }
        byte[] rgba = Images.decodeRgba(image);
        int name = glGenTextures();
        glActiveTexture(GL_TEXTURE0);
        glBindTexture(GL_TEXTURE_2D, name);
        try (Staging staging = new Staging(rgba.length)) {
            glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    GL_SRGB8_ALPHA8,
                    image.width(),
                    image.height(),
                    0,
                    GL_RGBA,
                    GL_UNSIGNED_BYTE,
                    staging.bytes().put(0, rgba));
        }
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        GlFailure.check("storing a texture");
        // The mipmaps add a third.
        return new DeviceImage(name, rgba.length * 4L / 3);
    }

    void bind(Texture sampling) {
        glActiveTexture(GL_TEXTURE0);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrapMode(sampling.wrapU()));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrapMode(sampling.wrapV()));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampling.nearest() ? GL_NEAREST : GL_LINEAR);
    }

    private static int wrapMode(Texture.Wrap wrap) {
        return switch (wrap) {
            case REPEAT -> GL_REPEAT;
            case CLAMP -> GL_CLAMP_TO_EDGE;
            case MIRROR -> GL_MIRRORED_REPEAT;
        };
    }

    @Override
    public void delete() {
        glDeleteTextures(name);
    }
}
