package dev.diorama.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.lwjgl.opengl.GL33C.*;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles the GLSL files that the page also uses, a variant for each set of features, when first needed. */
final class Programs {
    private static final Pattern INCLUDE = Pattern.compile("^#include \"(.+)\"", Pattern.MULTILINE);

    private final Map<Set<Feature>, Integer> linked = new HashMap<>();

    void use(Set<Feature> features) {
        glUseProgram(linked.computeIfAbsent(features, Programs::link));
    }

    private static int link(Set<Feature> features) {
        StringBuilder header = new StringBuilder("#version 330 core\n");
        features.forEach(feature -> header.append("#define ").append(feature).append('\n'));
        boolean quads = features.contains(Feature.POINTS) || features.contains(Feature.LINES);

        int program = glCreateProgram();
        attach(program, GL_VERTEX_SHADER, header + source(quads ? "quads.vert" : "triangles.vert"));
        attach(program, GL_FRAGMENT_SHADER, header + source("surface.frag"));
        glLinkProgram(program);
        if (glGetProgrami(program, GL_LINK_STATUS) == GL_FALSE) {
            throw new GlFailure("the shaders did not link: " + glGetProgramInfoLog(program));
        }
        // The uniform block and the base colour keep their default, binding and unit 0.
        glUseProgram(program);
        for (MeshArrays.Attribute attribute : MeshArrays.Attribute.values()) {
            glUniform1i(glGetUniformLocation(program, attribute.sampler), attribute.textureUnit);
        }
        return program;
    }

    private static void attach(int program, int stage, String source) {
        int shader = glCreateShader(stage);
        glShaderSource(shader, source);
        glCompileShader(shader);
        if (glGetShaderi(shader, GL_COMPILE_STATUS) == GL_FALSE) {
            throw new GlFailure("a shader did not compile: " + glGetShaderInfoLog(shader));
        }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }

    private static String source(String file) {
        try (InputStream in = Programs.class.getResourceAsStream("/static/shaders/" + file)) {
            String text = new String(Objects.requireNonNull(in, file).readAllBytes(), UTF_8);
            return INCLUDE.matcher(text).replaceAll(include -> Matcher.quoteReplacement(source(include.group(1))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
