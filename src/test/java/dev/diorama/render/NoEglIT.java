package dev.diorama.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A machine that lacks EGL or its driver, played by a child JVM that cannot find them. */
class NoEglIT {
    private static final String[] EXPECTED = {"available: false", "UNAVAILABLE", "libegl1 and libgl1-mesa-dri"};

    @TempDir
    Path empty;

    @Test
    void withNoLibrary() throws Exception {
        assertThat(run(empty.resolve("libEGL.so.1").toString(), Map.of()))
                .contains(EXPECTED)
                .contains("EGL library could not be loaded");
    }

    @Test
    void withNoVendor() throws Exception {
        assertThat(run("libEGL.so.1", Map.of("__EGL_VENDOR_LIBRARY_DIRS", empty.toString())))
                .contains(EXPECTED)
                .contains("no driver");
    }

    /** Renders once, and prints what happened. */
    static final class Child {
        private Child() {}

        public static void main(String[] args) {
            try (Renderer renderer = Renderer.start(new RenderOptions("auto", 0, 1))) {
                System.out.println("available: " + renderer.status().available());
                renderer.renderPng(new Studio()::list, true);
            } catch (Refusal refusal) {
                System.out.println(refusal.kind() + " " + refusal.detail());
            }
        }
    }

    private static String run(String library, Map<String, String> environment)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dorg.lwjgl.egl.libname=" + library,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName())
                .redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process child = builder.start();
        String output = new String(child.getInputStream().readAllBytes(), UTF_8);
        assertThat(child.waitFor()).as(output).isZero();
        return output;
    }
}
