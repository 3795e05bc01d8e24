package dev.diorama.scene.tiles;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.VertexExtras;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Makes meshes that stand for others which need not be in memory. */
public final class StandIn {
    /** What one takes in the heap, with its piece and its material. */
    public static final int BYTES = 2000;

    private static final int CORNERS = 8;

    private StandIn() {}

    /** It has the other's name, kind and bounds. */
    public static Mesh of(String name, Primitive primitive, Aabb bounds) {
        double[] positions = new double[3 * CORNERS];
        Arrays.setAll(positions, i -> bounds.corner(i / 3).get(i % 3));
        int[] indices = IntStream.range(0, CORNERS * primitive.corners())
                .map(i -> i % CORNERS)
                .toArray();
        return new Mesh(primitive, positions, indices, null, null, null, VertexExtras.NONE, name, null);
    }
}
