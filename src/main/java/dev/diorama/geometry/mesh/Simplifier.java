package dev.diorama.geometry.mesh;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Memory;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** Makes a mesh's levels with meshoptimizer, each from the one before. */
final class Simplifier {
    private static final int SHRINK = 3;
    private static final int FEWEST_TRIANGLES = 16;

    /** A level that keeps more than this share of the one before is not worth having. */
    private static final double LEAST_GAIN = 0.7;

    /** Of the mesh's size. Beyond this nothing is left of the shape. */
    private static final float LARGEST_ERROR = 0.25f;

    /** A bound on this class's buffers and the library's together. */
    private static final int BYTES_PER_INDEX = 120;

    private static final int OPTIONS = MeshOptimizer.meshopt_SimplifyPermissive
            | MeshOptimizer.meshopt_SimplifyPrune
            | MeshOptimizer.meshopt_SimplifyErrorAbsolute;

    /** A vertex attribute, and how much its change counts beside a change of place. */
    private record Attribute(FloatBuffer values, int size, float weight) {}

    private final Mesh mesh;
    private final List<Attribute> attributes = new ArrayList<>();
    private final List<Buffer> allocated = new ArrayList<>();
    private final int stride;

    private Simplifier(Mesh mesh) {
        this.mesh = mesh;
        addAttribute(mesh.uvs(), 2, 1);
        addAttribute(mesh.extras().secondUvs(), 2, 1);
        addAttribute(mesh.normals(), 3, 0.5f);
        addAttribute(mesh.colors(), 4, 1);
        stride = 3 + attributes.stream().mapToInt(Attribute::size).sum();
    }

    private void addAttribute(@Nullable FloatBuffer values, int size, float weight) {
        if (values != null) {
            attributes.add(new Attribute(values, size, weight));
        }
    }

    static List<MeshLevels.Level> levelsOf(Mesh mesh) {
        mesh.hold();
        Memory.reserve((long) BYTES_PER_INDEX * mesh.primitiveCount(), "Simplifying the mesh");
        Simplifier simplifier = new Simplifier(mesh);
        try {
            return simplifier.levels();
        } finally {
            simplifier.allocated.forEach(MemoryUtil::memFree);
        }
    }

    private List<MeshLevels.Level> levels() {
        Aabb box = requireNonNull(mesh.bounds());
        double size = 2 * box.halfSize().toJoml().length();
        if (!(size > 0)) {
            return List.of();
        }
        FloatBuffer vertices = interleave(box.center(), size);
        IntBuffer indices = weld(vertices);
        ByteBuffer seams = textureSeams(vertices);
        IntBuffer fewer = keep(MemoryUtil.memAllocInt(indices.remaining()));
        List<MeshLevels.Level> levels = new ArrayList<>();
        double error = 0;
        while (indices.remaining() / 3 >= SHRINK * FEWEST_TRIANGLES) {
            float added = simplify(vertices, seams, indices, fewer);
            if (!isWorthHaving(fewer, indices) && seams != null) {
                // Many small islands of texture hold the mesh fast. Their stretching counts as error instead.
                seams = null;
                continue;
            }
            if (!isWorthHaving(fewer, indices)) {
                break;
            }
            error += added * size;
            indices.clear().put(fewer).flip();
            levels.add(new MeshLevels.Level(
                    mesh.withOnly(indices.duplicate(), mesh.hash() + "~" + (levels.size() + 1)), error));
        }
        return List.copyOf(levels);
    }

    private static boolean isWorthHaving(IntBuffer fewer, IntBuffer indices) {
        return fewer.hasRemaining() && fewer.remaining() <= LEAST_GAIN * indices.remaining();
    }

    /** Leaves the simpler triangles in {@code fewer}, and returns their error. */
    private float simplify(FloatBuffer vertices, @Nullable ByteBuffer seams, IntBuffer indices, IntBuffer fewer) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            FloatBuffer weights = stack.mallocFloat(stride - 3);
            for (Attribute attribute : attributes) {
                for (int i = 0; i < attribute.size(); i++) {
                    weights.put(attribute.weight());
                }
            }
            FloatBuffer error = stack.callocFloat(1);
            // The checked form would take the attributes' buffer, which starts within the first vertex, for too short.
            long count = MeshOptimizer.nmeshopt_simplifyWithAttributes(
                    MemoryUtil.memAddress(fewer.clear()),
                    MemoryUtil.memAddress(indices),
                    indices.remaining(),
                    MemoryUtil.memAddress(vertices),
                    mesh.vertexCount(),
                    (long) stride * Float.BYTES,
                    MemoryUtil.memAddress(vertices, 3),
                    (long) stride * Float.BYTES,
                    MemoryUtil.memAddress(weights.flip()),
                    weights.remaining(),
                    MemoryUtil.memAddressSafe(seams),
                    indices.remaining() / 3 / SHRINK * 3L,
                    LARGEST_ERROR,
                    OPTIONS,
                    MemoryUtil.memAddress(error));
            fewer.limit((int) count);
            return error.get(0);
        }
    }

    /** Places become floats around the mesh's centre, so that map coordinates keep their digits. */
    private FloatBuffer interleave(Vec3 center, double size) {
        FloatBuffer vertices = keep(MemoryUtil.memAllocFloat(Math.multiplyExact(stride, mesh.vertexCount())));
        DoubleBuffer positions = mesh.positions();
        for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
            vertices.put(share(positions.get() - center.x(), size))
                    .put(share(positions.get() - center.y(), size))
                    .put(share(positions.get() - center.z(), size));
            for (Attribute attribute : attributes) {
                for (int i = 0; i < attribute.size(); i++) {
                    vertices.put(attribute.values().get(vertex * attribute.size() + i));
                }
            }
        }
        return vertices.flip();
    }

    /** A vertex that no triangle uses may lie anywhere, and must not set the library's scale. Adding 0 makes −0 equal to 0. */
    private static float share(double offset, double size) {
        return (float) Math.max(-1, Math.min(1, offset / size)) + 0f;
    }

    /** The triangles, with the first of each set of equal vertices standing for all. */
    private IntBuffer weld(FloatBuffer vertices) {
        IntBuffer classes = keep(MemoryUtil.memAllocInt(mesh.vertexCount()));
        long count = MeshOptimizer.nmeshopt_generateVertexRemap(
                MemoryUtil.memAddress(classes),
                MemoryUtil.NULL,
                mesh.vertexCount(),
                MemoryUtil.memAddress(vertices),
                mesh.vertexCount(),
                (long) stride * Float.BYTES);
        int[] firsts = new int[(int) count];
        for (int vertex = mesh.vertexCount() - 1; vertex >= 0; vertex--) {
            firsts[classes.get(vertex)] = vertex;
        }
        IntBuffer given = mesh.indices();
        IntBuffer indices = keep(MemoryUtil.memAllocInt(given.remaining()));
        while (given.hasRemaining()) {
            indices.put(firsts[classes.get(given.get())]);
        }
        return indices.flip();
    }

    /** Marks the vertices where a texture is cut, so that no triangle is stretched across the cut. */
    private @Nullable ByteBuffer textureSeams(FloatBuffer vertices) {
        FloatBuffer uvs = mesh.uvs();
        if (uvs == null) {
            return null;
        }
        IntBuffer samePlace = keep(MemoryUtil.memAllocInt(mesh.vertexCount()));
        MeshOptimizer.meshopt_generatePositionRemap(
                samePlace, vertices, mesh.vertexCount(), (long) stride * Float.BYTES);
        ByteBuffer seams = keep(MemoryUtil.memCalloc(mesh.vertexCount()));
        for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
            int first = samePlace.get(vertex);
            if (uvs.get(2 * vertex) != uvs.get(2 * first) || uvs.get(2 * vertex + 1) != uvs.get(2 * first + 1)) {
                seams.put(vertex, (byte) MeshOptimizer.meshopt_SimplifyVertex_Protect);
            }
        }
        return seams;
    }

    private <B extends Buffer> B keep(B buffer) {
        allocated.add(buffer);
        return buffer;
    }
}
