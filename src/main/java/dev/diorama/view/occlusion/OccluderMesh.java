package dev.diorama.view.occlusion;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.Memory;
import dev.diorama.guard.RetainedSize;
import dev.diorama.guard.paging.Deferral;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A mesh's triangles with their neighbours. Vertices in the same place are one, so that a seam in normals or texture
 * coordinates is no edge of the surface.
 *
 * @param corners three vertices for each triangle
 * @param across for each corner, the triangle beyond the edge to the next corner, or {@link #NONE}
 */
@SuppressWarnings("ArrayRecordComponent")
record OccluderMesh(double[] positions, int[] corners, int[] across) {
    static final int NONE = -1;

    private static final int WORKING_BYTES_PER_TRIANGLE = 400;
    private static final BudgetedCache<Mesh, OccluderMesh> KNOWN =
            new BudgetedCache<>(Caffeine.newBuilder().weakKeys(), Long.MAX_VALUE);

    /** Null while the mesh is yet to be loaded. Without an occluder a list is only longer. */
    static @Nullable OccluderMesh of(Mesh mesh) {
        OccluderMesh known = KNOWN.get(mesh);
        return known != null ? known : Deferral.resultOf(mesh, OccluderMesh.class, mesh.isLoaded(), () -> made(mesh));
    }

    private static OccluderMesh made(Mesh mesh) {
        OccluderMesh known = KNOWN.get(mesh);
        if (known == null) {
            known = Memory.scratch(() -> weld(mesh));
            KNOWN.put(mesh, known, RetainedSize.of(known));
        }
        return known;
    }

    private static OccluderMesh weld(Mesh mesh) {
        Memory.reserve((long) mesh.primitiveCount() * WORKING_BYTES_PER_TRIANGLE, "Preparing an occluder");
        DoubleBuffer given = mesh.positions();
        IntBuffer indices = mesh.indices();
        Map<Vec3, Integer> vertices = new HashMap<>();
        DoubleArrayList positions = new DoubleArrayList();
        IntArrayList corners = new IntArrayList();
        int[] triangle = new int[3];
        while (indices.hasRemaining()) {
            for (int corner = 0; corner < 3; corner++) {
                int at = 3 * indices.get();
                // Adding 0 makes −0 equal to 0.
                Vec3 place = new Vec3(given.get(at) + 0.0, given.get(at + 1) + 0.0, given.get(at + 2) + 0.0);
                triangle[corner] = vertices.computeIfAbsent(place, added -> {
                    positions.addElements(positions.size(), new double[] {added.x(), added.y(), added.z()});
                    return positions.size() / 3 - 1;
                });
            }
            if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0]) {
                corners.addElements(corners.size(), triangle);
            }
        }
        int[] welded = corners.toIntArray();
        return new OccluderMesh(positions.toDoubleArray(), welded, pairEdges(welded));
    }

    /** Pairs each edge with one that runs the other way. Where more than two meet, any pairing will do. */
    private static int[] pairEdges(int[] corners) {
        int[] across = new int[corners.length];
        Arrays.fill(across, NONE);
        Long2IntOpenHashMap unpaired = new Long2IntOpenHashMap();
        unpaired.defaultReturnValue(NONE);
        for (int corner = 0; corner < corners.length; corner++) {
            long from = corners[corner];
            long to = corners[next(corner)];
            int other = unpaired.remove(to << Integer.SIZE | from);
            if (other == NONE) {
                unpaired.put(from << Integer.SIZE | to, corner);
            } else {
                across[corner] = other / 3;
                across[other] = corner / 3;
            }
        }
        return across;
    }

    static int next(int corner) {
        return corner % 3 == 2 ? corner - 2 : corner + 1;
    }
}
