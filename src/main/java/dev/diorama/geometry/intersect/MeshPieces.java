package dev.diorama.geometry.intersect;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.Memory;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.BitSet;

/** The connected pieces of a mesh. A piece that does not cross a closed surface lies on one side, so one point speaks for it. */
public final class MeshPieces {
    private static final int BYTES_PER_VERTEX = 48;
    private static final Cache<Mesh, int[]> KNOWN =
            Caffeine.newBuilder().weakKeys().build();

    private MeshPieces() {}

    /** One line or triangle of each piece. The result must not be changed. */
    public static int[] oneOfEach(Mesh mesh) {
        int[] known = KNOWN.getIfPresent(mesh);
        if (known == null) {
            known = Memory.scratch(() -> find(mesh));
            KNOWN.put(mesh, known);
        }
        return known;
    }

    private static int[] find(Mesh mesh) {
        Memory.reserve((long) mesh.vertexCount() * BYTES_PER_VERTEX, "Finding the pieces of a mesh");
        int[] roots = weld(mesh);
        IntBuffer indices = mesh.indices();
        int corners = mesh.primitive().corners();
        for (int at = 0; at < mesh.primitiveCount() * corners; at++) {
            int first = root(roots, indices.get(at - at % corners));
            roots[root(roots, indices.get(at))] = first;
        }
        BitSet seen = new BitSet();
        IntArrayList firsts = new IntArrayList();
        for (int item = 0; item < mesh.primitiveCount(); item++) {
            int piece = root(roots, indices.get(item * corners));
            if (!seen.get(piece)) {
                seen.set(piece);
                firsts.add(item);
            }
        }
        return firsts.toIntArray();
    }

    /** For each vertex, the first at its position, since files repeat a vertex for each normal. */
    private static int[] weld(Mesh mesh) {
        DoubleBuffer positions = mesh.positions();
        Long2IntOpenHashMap firstAt = new Long2IntOpenHashMap();
        int[] firsts = new int[mesh.vertexCount()];
        for (int vertex = 0; vertex < firsts.length; vertex++) {
            long hash = 1;
            for (int axis = 0; axis < 3; axis++) {
                hash = HashCommon.murmurHash3(hash + Double.doubleToLongBits(positions.get(3 * vertex + axis) + 0.0));
            }
            int own = vertex;
            firsts[vertex] = firstAt.computeIfAbsent(hash, unseen -> own);
        }
        return firsts;
    }

    private static int root(int[] roots, int vertex) {
        int at = vertex;
        while (roots[at] != at) {
            roots[at] = roots[roots[at]];
            at = roots[at];
        }
        return at;
    }
}
