package dev.diorama.guard.isolation;

import static dev.diorama.guard.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

class IsolationTest {
    private static final Caps CAPS = new Caps(Duration.ofSeconds(20), 200 << 20);

    /** Behaves as its argument says, and else answers with its process's id. */
    public static final class Decoder implements NativeJob {
        static final int WELL = 0;
        static final int CRASHES = 1;
        static final int SPINS = 2;
        static final int GROWS = 3;
        static final int THROWS = 4;

        @Override
        public byte[] run(int[] arguments, ByteBuffer input) {
            switch (arguments[0]) {
                case CRASHES -> JNI.invokeV(1);
                case THROWS -> throw new IllegalStateException("no such chunk");
                default -> {}
            }
            while (arguments[0] == SPINS || arguments[0] == GROWS) {
                if (arguments[0] == GROWS) {
                    MemoryUtil.memSet(MemoryUtil.nmemAllocChecked(1 << 20), 1, 1 << 20);
                }
            }
            return (ProcessHandle.current().pid() + " " + System.getenv().containsKey("PATH")).getBytes(UTF_8);
        }
    }

    @Test
    void aChildIsKeptWarmAndHasNoneOfTheEnvironment() {
        String first = run(Decoder.WELL, CAPS);
        assertRefused(() -> run(Decoder.THROWS, CAPS), Refusal.Kind.INVALID, null, "no such chunk");
        assertThat(run(Decoder.WELL, CAPS))
                .isEqualTo(first)
                .endsWith(" false")
                .doesNotStartWith(ProcessHandle.current().pid() + " ");
    }

    @Test
    void aCrashIsOneRefusal() {
        assertRefused(
                () -> run(Decoder.CRASHES, CAPS),
                Refusal.Kind.INVALID,
                null,
                "The file is damaged: its decoder crashed");
        assertThat(run(Decoder.WELL, CAPS)).isNotEmpty();
    }

    @Test
    void aChildThatDiedWhileIdleCostsNoRequest() {
        String first = run(Decoder.WELL, CAPS);
        ProcessHandle child =
                ProcessHandle.of(Long.parseLong(first.split(" ", -1)[0])).orElseThrow();
        child.destroyForcibly();
        child.onExit().join();
        assertThat(run(Decoder.WELL, CAPS)).isNotEqualTo(first);
    }

    @Test
    void theCapsEndAChild() {
        assertRefused(() -> run(Decoder.GROWS, CAPS), Refusal.Kind.TOO_LARGE, null, "more than 200 MiB");
        assertRefused(
                () -> run(Decoder.SPINS, new Caps(Duration.ofMillis(400), 200 << 20)),
                Refusal.Kind.INVALID,
                null,
                "was stopped");
    }

    @Test
    void aRuntimeThatDoesNotStartIsNotBlamedOnTheFile() {
        ProcessBuilder command = ChildCommand.builder();
        command.command().add(1, "-XX:+NoSuchOption");
        Call call = new Call(
                Decoder.class, "The file", ByteBuffer.allocate(1), new int[] {Decoder.WELL}, Limits.DEFAULT, CAPS);

        assertRefused(() -> new Child(command).serve(call), Refusal.Kind.UNAVAILABLE, null, "cannot be started");
    }

    @Test
    void aChildKeepsWhatWindowsNeedsToLoadLibraries() {
        assertThat(ChildCommand.isKept("SystemRoot")).isTrue();
        assertThat(ChildCommand.isKept("DIORAMA_TOKEN")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"linux/x64", "linux/arm64", "macos/x64", "macos/arm64", "windows/x64"})
    void everyDecoderHasItsNativeLibraryFor(String system) {
        String file = system.startsWith("windows") ? "%s.dll" : system.startsWith("macos") ? "lib%s.dylib" : "lib%s.so";
        Map.of("", "lwjgl", "assimp/", "assimp", "ktx/", "ktx", "meshoptimizer/", "lwjgl_meshoptimizer")
                .forEach((folder, name) -> {
                    String path = system + "/org/lwjgl/" + folder + file.replace("%s", name);
                    assertThat(getClass().getClassLoader().getResource(path))
                            .as(path)
                            .isNotNull();
                });
    }

    private static String run(int behaviour, Caps caps) {
        return new String(
                Isolation.run(new Call(
                        Decoder.class,
                        "The file",
                        ByteBuffer.allocate(1),
                        new int[] {behaviour},
                        Limits.DEFAULT,
                        caps)),
                UTF_8);
    }
}
