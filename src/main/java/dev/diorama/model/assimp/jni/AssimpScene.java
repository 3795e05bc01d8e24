package dev.diorama.model.assimp.jni;

import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIMatrix4x4;
import org.lwjgl.assimp.AIPropertyStore;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;

/** What Assimp reads from one file in memory. Assimp can open no other file. For use in a child process only. */
public final class AssimpScene implements AutoCloseable {
    private final AIScene scene;

    /**
     * Reads a file or refuses it.
     *
     * @param steps Assimp's flags for post-processing
     * @param settings Assimp's properties
     */
    public AssimpScene(ByteBuffer content, String extension, int steps, Map<String, Integer> settings) {
        String name = "upload." + extension;
        AIPropertyStore properties = Objects.requireNonNull(Assimp.aiCreatePropertyStore());
        settings.forEach((key, value) -> Assimp.aiSetImportPropertyInteger(properties, key, value));
        try (OneFile system = new OneFile(name, content)) {
            AIScene read = Assimp.aiImportFileExWithProperties(name, steps, system.callbacks(), properties);
            if (read == null) {
                throw Refusal.invalid("is damaged: "
                        + Refusal.quote(
                                String.valueOf(Assimp.aiGetErrorString()).strip()));
            }
            scene = read;
        } finally {
            Assimp.aiReleasePropertyStore(properties);
        }
    }

    public AIScene get() {
        return scene;
    }

    /** The structures that an array of pointers leads to. */
    public static <T> List<T> list(@Nullable PointerBuffer pointers, LongFunction<T> structure) {
        return pointers == null
                ? List.of()
                : IntStream.range(0, pointers.limit())
                        .mapToObj(i -> structure.apply(pointers.get(i)))
                        .toList();
    }

    /** Column-major, and affine whatever the last row held. */
    public static Matrix4d matrix(AIMatrix4x4 m) {
        return new Matrix4d(
                m.a1(), m.b1(), m.c1(), 0, m.a2(), m.b2(), m.c2(), 0, m.a3(), m.b3(), m.c3(), 0, m.a4(), m.b4(), m.c4(),
                1);
    }

    @Override
    public void close() {
        Assimp.aiReleaseImport(scene);
    }
}
