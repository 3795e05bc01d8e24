package dev.diorama.render.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.material.Slot;
import dev.diorama.render.egl.GlFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the GLSL files that the page also uses, a variant for each set of features, when first needed. */
public final class Programs {
    private static final Pattern INCLUDE = Pattern.compile("^#include \"(.+)\"", Pattern.MULTILINE);

    private record Variant(Pass pass, Set<Feature> features, Set<Slot> maps) {}

    private final Map<Variant, Program> oldestFirst = new LinkedHashMap<>(16, 0.75f, true);
    private final int most;

    public Programs(int most) {
        this.most = most;
    }

    /** Makes a variant the current program. */
    public Program use(Pass pass, Set<Feature> features, Finish finish) {
        Program program = oldestFirst.computeIfAbsent(
                new Variant(pass, features, Set.copyOf(finish.maps().keySet())), Program::new);
        program.use(finish);
        if (oldestFirst.size() > most) {
            Iterator<Program> programs = oldestFirst.values().iterator();
            glDeleteProgram(programs.next().name);
            programs.remove();
        }
        return program;
    }

    public static final class Program {
        public final int name;
        private final int finishLocation;
        private final int firstInstanceLocation;
        private @Nullable Finish finish;

        Program(Variant variant) {
            Set<Feature> features = variant.features();
            Stream<String> macros = Stream.of(
                            Stream.of(variant.pass() + "_PASS"),
                            features.stream().map(Feature::name),
                            variant.maps().stream().sorted().map(slot -> slot + "_MAP"))
                    .flatMap(names -> names);

            name = link(
                    macros.map(macro -> "#define " + macro + "\n").collect(Collectors.joining()),
                    vertexShader(variant),
                    variant.pass().fragmentShader);
            finishLocation = glGetUniformLocation(name, "finish");
            firstInstanceLocation = glGetUniformLocation(name, "firstInstance");
        }

        private static String vertexShader(Variant variant) {
            Set<Feature> features = variant.features();
            if (variant.pass() == Pass.DENSE) {
                return "sky.vert";
            }
            if (features.contains(Feature.PARTICLES)) {
                return "particles.vert";
            }
            return features.contains(Feature.POINTS) || features.contains(Feature.LINES)
                    ? "quads.vert"
                    : "triangles.vert";
        }

        void setFirstInstance(int instance) {
            if (firstInstanceLocation >= 0) {
                glUniform1i(firstInstanceLocation, instance);
            }
        }

        private void use(Finish wanted) {
            glUseProgram(name);
            if (!wanted.equals(finish)) {
                glUniform4fv(finishLocation, wanted.uniforms());
                // Without its images, which a program must not keep in memory.
                finish = wanted.maps().isEmpty() ? wanted : null;
            }
        }
    }

    /** Makes a program of two files, and leaves it in use. */
    public static int link(String defines, String vertexShader, String fragmentShader) {
        String header = "#version 330 core\n" + defines;
        int program = glCreateProgram();
        attach(program, GL_VERTEX_SHADER, header + source(vertexShader));
        attach(program, GL_FRAGMENT_SHADER, header + source(fragmentShader));
        glLinkProgram(program);
        if (glGetProgrami(program, GL_LINK_STATUS) == GL_FALSE) {
            throw new GlFailure("the shaders did not link: " + glGetProgramInfoLog(program));
        }
        // The uniform block keeps its default binding, 0.
        glUseProgram(program);
        TextureUnits.all().forEach((sampler, unit) -> glUniform1i(glGetUniformLocation(program, sampler), unit));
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
