package dev.diorama.model.tiles.cloud;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.VertexExtras;
import dev.diorama.guard.Memory;
import dev.diorama.material.Material;
import dev.diorama.scene.tiles.Piece;
import java.nio.DoubleBuffer;
import org.joml.Vector3d;

/** Makes the points of a tile that came from elsewhere look like those of a cloud that was cut here. */
public final class Splats {
    /** In pixels: the least that a cloud's point is wide. */
    private static final double POINT_SIZE = 2;

    /** In spacings, the squares that cover 99% of a surface with points at random. */
    static final double OF_RANDOM_POINTS = 2.2;

    private Splats() {}

    static Material material(Material base, double splatSize) {
        return base.toBuilder()
                .unlit(true)
                .pointSize(POINT_SIZE)
                .splatSize(splatSize)
                .build();
    }

    public static Material material(Material base, Mesh cloud) {
        return Memory.scratch(() -> {
            Memory.reserve(3L * Points.BYTES_EACH * cloud.vertexCount(), "Measuring a tile's points");
            Points points = new Points(cloud.vertexCount());
            for (DoubleBuffer positions = cloud.positions(); positions.hasRemaining(); ) {
                points.add(positions.get(), positions.get(), positions.get(), 0);
            }
            return material(base, OF_RANDOM_POINTS * new MortonOrder(points).spacing());
        });
    }

    /** The piece in the colours of its heights within a model's bounds. */
    public static Piece byHeight(Piece piece, Aabb bounds, UpAxis up, String name) {
        int axis = up == UpAxis.Z ? 2 : 1;
        CloudTraits.Range heights = new CloudTraits.Range(
                bounds.min().toJoml().get(axis), bounds.max().toJoml().get(axis));
        Mesh own = piece.mesh();
        Memory.reserve((long) CloudTile.BYTES_A_POINT * own.vertexCount(), "Loading a tile");
        double[] positions = new double[3 * own.vertexCount()];
        int[] indices = new int[own.primitiveCount()];
        own.positions().get(positions);
        own.indices().get(indices);
        Vector3d point = new Vector3d();
        float[] colors = Palettes.colors(own.vertexCount(), vertex -> {
            piece.matrix()
                    .transformPosition(
                            positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2], point);
            return Palettes.ofHeight(heights.level(point.get(axis)));
        });
        Mesh colored =
                new Mesh(Primitive.POINTS, positions, indices, null, colors, null, VertexExtras.NONE, name, null);
        return Piece.whole(
                colored,
                material(Material.WHITE, requireNonNull(piece.material().splatSize())),
                piece.matrix(),
                piece.index());
    }
}
