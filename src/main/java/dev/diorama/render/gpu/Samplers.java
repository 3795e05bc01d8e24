package dev.diorama.render.gpu;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.material.Texture;
import java.util.HashMap;
import java.util.Map;

/** The ways to sample an image, apart from the images: one may serve two maps of a material in different ways. */
final class Samplers {
    private record Settings(Texture.Wrap wrapU, Texture.Wrap wrapV, boolean nearest, Texture.MinFilter minFilter) {}

    private final Map<Settings, Integer> made = new HashMap<>();

    void bind(int unit, Texture texture) {
        glBindSampler(
                unit,
                made.computeIfAbsent(
                        new Settings(texture.wrapU(), texture.wrapV(), texture.nearest(), texture.minFilter()),
                        Samplers::make));
    }

    private static int make(Settings settings) {
        int sampler = glGenSamplers();
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrapMode(settings.wrapU()));
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrapMode(settings.wrapV()));
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, settings.nearest() ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, settings.minFilter().code);
        return sampler;
    }

    private static int wrapMode(Texture.Wrap wrap) {
        return switch (wrap) {
            case REPEAT -> GL_REPEAT;
            case CLAMP -> GL_CLAMP_TO_EDGE;
            case MIRROR -> GL_MIRRORED_REPEAT;
        };
    }
}
