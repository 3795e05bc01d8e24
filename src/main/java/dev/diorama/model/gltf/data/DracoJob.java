package dev.diorama.model.gltf.data;

import dev.diorama.guard.Refusal;
import dev.diorama.guard.isolation.NativeJob;
import dev.diorama.model.assimp.jni.AssimpScene;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.system.MemoryUtil;

/**
 * Expands a GLB that {@link GltfDraco} made, in a child process. The arguments are how many attributes and corners it has.
 * The output is the indices and then each attribute, with the vertices in Draco's order; or if the GLB miscounts the vertices, only the count to try next.
 */
public final class DracoJob implements NativeJob {
    static final int COMPONENTS = 4;

    /** Nothing but this message tells how many vertices there are. */
    private static final Pattern TRUE_COUNT = Pattern.compile("> maxCount (\\d{1,9}) ");

    @Override
    public byte[] run(int[] arguments, ByteBuffer input) {
        try (AssimpScene scene = new AssimpScene(input, "glb", 0, Map.of())) {
            AIMesh mesh =
                    AIMesh.create(Objects.requireNonNull(scene.get().mMeshes()).get(0));
            // Assimp drops the triangles of vertices past the count. There cannot be more vertices than corners.
            return 3L * mesh.mNumFaces() == arguments[1] ? pack(mesh, arguments[0]) : count(arguments[1]);
        } catch (Refusal refusal) {
            Matcher count = TRUE_COUNT.matcher(refusal.detail());
            if (!count.find()) {
                throw refusal;
            }
            return count(Integer.parseInt(count.group(1)));
        }
    }

    private static byte[] count(int vertices) {
        return ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(vertices)
                .array();
    }

    private static byte[] pack(AIMesh mesh, int attributes) {
        IntBuffer positions = MemoryUtil.memIntBuffer(mesh.mVertices().address(), 3 * mesh.mNumVertices());
        int[] numbers = IntStream.range(0, mesh.mNumVertices())
                .map(vertex -> positions.get(3 * vertex))
                .toArray();
        int length = COMPONENTS * (IntStream.of(numbers).max().orElse(-1) + 1);
        ByteBuffer output = ByteBuffer.allocate(
                        Math.toIntExact(4 * (3L * mesh.mNumFaces() + (long) attributes * length)))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (AIFace face : mesh.mFaces()) {
            IntBuffer corners = face.mIndices();
            for (int corner = 0; corner < 3; corner++) {
                output.putInt(numbers[corners.get(corner)]);
            }
        }
        FloatBuffer values = output.asFloatBuffer();
        for (int attribute = 0; attribute < attributes; attribute++) {
            FloatBuffer colors = MemoryUtil.memFloatBuffer(
                    Objects.requireNonNull(mesh.mColors(attribute)).address(), COMPONENTS * numbers.length);
            for (int i = 0; i < colors.limit(); i++) {
                values.put(attribute * length + COMPONENTS * numbers[i / COMPONENTS] + i % COMPONENTS, colors.get(i));
            }
        }
        return output.array();
    }
}
