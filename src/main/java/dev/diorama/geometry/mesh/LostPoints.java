package dev.diorama.geometry.mesh;

import dev.diorama.guard.Memory;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The vertices whose positions are not finite, as a sensor gives them where it had no return. */
final class LostPoints {
    private LostPoints() {}

    static BitSet in(double[] positions) {
        BitSet lost = new BitSet();
        for (int i = 0; i < positions.length; i++) {
            if (!Double.isFinite(positions[i])) {
                lost.set(i / 3);
            }
        }
        return lost;
    }

    /** Gives a consistent builder new arrays without these vertices, and without the indices that name them. */
    static void drop(BitSet lost, MeshSource.Builder mesh) {
        int before = mesh.vertexCount();
        int[] indices = mesh.indices;
        Memory.reserve(
                before * (3L * Double.BYTES + 9 * Float.BYTES + 2 * Integer.BYTES)
                        + (indices == null ? 0 : 2L * indices.length * Integer.BYTES),
                "Dropping the points that are not finite");
        int[] kept = new int[before - lost.cardinality()];
        int[] renumbered = new int[before];
        double[] positions = new double[3 * kept.length];
        for (int to = 0, from = lost.nextClearBit(0); to < kept.length; to++, from = lost.nextClearBit(from + 1)) {
            kept[to] = from;
            renumbered[from] = to;
            System.arraycopy(mesh.positions, 3 * from, positions, 3 * to, 3);
        }
        if (mesh.activeCount != null) {
            mesh.activeCount = (int) IntStream.range(0, mesh.activeCount)
                    .filter(i -> !lost.get(indices == null ? i : indices[i]))
                    .count();
        }
        if (indices != null) {
            mesh.indices = IntStream.of(indices)
                    .filter(i -> !lost.get(i))
                    .map(i -> renumbered[i])
                    .toArray();
        }
        mesh.positions = positions;
        mesh.normals = Mesh.pick(mesh.normals, 3, kept);
        mesh.colors = mesh.colors == null ? null : Mesh.pick(mesh.colors, mesh.colors.length / before, kept);
        mesh.uvs = Mesh.pick(mesh.uvs, 2, kept);
    }
}
