package dev.diorama.scene.tiles;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.guard.paging.Page;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import java.util.List;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** What ties a part to a tiled model. The part's own mesh is then a {@link StandIn}. */
public sealed interface Tiled {
    /**
     * A whole model as one node shows it. Views and queries put tiles in the place of this part.
     *
     * @param turn quarter turns about X from the model's space to the node's
     * @param firstPart the pieces are numbered among the node's parts from here on
     */
    record Whole(Tileset tileset, int turn, Coloring coloring, MaterialOverride style, int firstPart) implements Tiled {
        /** {@code statedUp} is the model's up axis if the caller has said. */
        public static Whole of(
                Tileset tileset, @Nullable UpAxis statedUp, UpAxis sceneUp, MaterialOverride style, int firstPart) {
            UpAxis up = requireNonNullElse(statedUp, requireNonNullElse(tileset.up, sceneUp));
            int turn = up == sceneUp ? 0 : sceneUp == UpAxis.Z ? 1 : -1;
            return new Whole(tileset, turn, tileset.coloring(style.colorBy(), up), style, firstPart);
        }

        /** The corners of the model's bounds, in the node's space. */
        public Mesh standIn() {
            Aabb own = tileset.tree.bounds();
            Matrix4d toNode = Matrices.load(toWorld(Affine.translation(Vec3.ZERO)), 0, new Matrix4d());
            Vec3 one = Vec3.of(toNode.transformPosition(own.min().toJoml()));
            Vec3 other = Vec3.of(toNode.transformPosition(own.max().toJoml()));
            return StandIn.of(
                    "tiles-" + tileset.name + "-" + turn,
                    Primitive.POINTS,
                    new Aabb(one, one).union(new Aabb(other, other)));
        }

        /** The packed matrix from the model's space to the world, given the node's. */
        public double[] toWorld(double[] node) {
            double[] matrix = node.clone();
            for (int row = 0; turn != 0 && row < 3; row++) {
                matrix[3 + row] = 0 + turn * node[6 + row];
                matrix[6 + row] = 0 - turn * node[3 + row];
            }
            return matrix;
        }

        public int partIndex(int tile, Piece piece) {
            return firstPart + tileset.tree.firstPiece(tile) + piece.index();
        }
    }

    /**
     * One piece of one tile, as an item of a draw list.
     *
     * @param hasFinerOnTop whether finer tiles are added to it, which large points would cover
     */
    record Item(Whole whole, int tile, int piece, int primitives, boolean hasFinerOnTop) implements Tiled {
        public Page<List<Piece>> content() {
            return whole.tileset().drawn(tile, whole.coloring());
        }

        /** What the node makes of the piece's own material. */
        public Material styled(Material own) {
            boolean shrinks = hasFinerOnTop && own.splatSize() != null;
            return whole.style()
                    .applyTo(shrinks ? own.toBuilder().splatSize(0.0).build() : own);
        }
    }
}
