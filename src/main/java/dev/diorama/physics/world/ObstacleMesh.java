package dev.diorama.physics.world;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.physics.capture.Regions;
import dev.diorama.physics.form.Geometry;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.TileTree;
import dev.diorama.scene.tiles.Tiled;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/**
 * One of an obstacle's meshes of triangles.
 *
 * @param tile that of a tiled model which the mesh is in, or {@link #NO_TILE}
 * @param index among the meshes of the tile, or else of the node
 */
record ObstacleMesh(int tile, int index, Mesh mesh, Matrix4dc toNode) {
    private static final int NO_TILE = -1;

    /** A node's own surfaces, and those of its finest tiles that touch the regions. This loads those tiles. */
    static List<ObstacleMesh> near(Regions regions, Geometry geometry, Matrix4dc world) {
        List<ObstacleMesh> surfaces = new ArrayList<>();
        for (SizedMesh sized : geometry.surfaces()) {
            surfaces.add(new ObstacleMesh(
                    NO_TILE,
                    surfaces.size(),
                    sized.mesh(),
                    new Matrix4d().scaling(sized.scale().toJoml())));
        }
        Tiled.Whole whole = geometry.tiled();
        if (whole != null) {
            TileTree tree = whole.tileset().tree;
            double[] toWorld = whole.toWorld(Matrices.pack(world));
            double[] box = new double[Boxes.STRIDE];
            for (int tile = TileTree.ROOT; tile < tree.size(); ) {
                tree.box(tile, toWorld, box);
                boolean isNear = regions.touch(box);
                if (isNear && tree.isFinest(tile)) {
                    addPieces(whole, tile, surfaces);
                }
                tile = isNear ? tile + 1 : tree.end(tile);
            }
        }
        return surfaces;
    }

    private static void addPieces(Tiled.Whole whole, int tile, List<ObstacleMesh> surfaces) {
        Matrix4d modelToNode = Matrices.load(whole.toWorld(Matrices.pack(new Matrix4d())), 0, new Matrix4d());
        List<Piece> pieces = whole.tileset().searched(tile).get();
        for (int index = 0; index < pieces.size(); index++) {
            Piece piece = pieces.get(index);
            if (piece.mesh().primitive() == Primitive.TRIANGLES) {
                surfaces.add(new ObstacleMesh(
                        tile, index, piece.mesh(), modelToNode.mulAffine(piece.matrix(), new Matrix4d())));
            }
        }
    }

    /** The packed matrix of the mesh, given that of its node. */
    double[] under(Matrix4dc node) {
        return Matrices.pack(node.mulAffine(toNode, new Matrix4d()));
    }
}
