package dev.diorama.model.tiles;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Limits;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelTally;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.model.tiles.pack.ImportProgress;
import dev.diorama.model.tiles.pack.Imported;
import dev.diorama.model.tiles.pack.ScratchFile;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.tiles.Coloring;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.TileTree;
import dev.diorama.scene.tiles.Tileset;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.UUID;
import java.util.stream.IntStream;

/** Makes an ordinary model of a tiled one's coarser tiles, for a picture of the whole. */
public final class Previews {
    private static final long MOST_BYTES = Math.min(32 << 20, Budget.HEAP.limit() / 8);

    private Previews() {}

    /** Imports a file for this alone, and closes it. */
    public static Model of(ScratchFile file, ImportLimits limits) {
        try (ScratchFile pack = ScratchFile.create()) {
            Imported imported = TiledModels.cut(file, pack, limits, ImportProgress.IGNORED);
            // The renderer tells meshes apart by their names, which start with this.
            String unique = UUID.randomUUID().toString().replace("-", "");
            return of(TiledModels.open(unique, imported, pack), imported);
        }
    }

    public static Model of(Tileset tileset, Imported imported) {
        Coloring coloring = tileset.coloring(null, requireNonNullElse(tileset.up, UpAxis.Y));
        List<Model.Node> nodes = new ArrayList<>();
        for (int tile : coarseTiles(tileset.tree)) {
            for (Piece piece : tileset.drawn(tile, coloring).hold()) {
                Part part = new Part(SizedMesh.of(piece.mesh()), piece.material());
                nodes.add(Model.Node.plain(nodes.size(), -1, null, Pose.Affine.of(piece.matrix()), List.of(part)));
            }
        }
        Loading loading = Loading.ofStream(Limits.DEFAULT);
        imported.warnings().forEach(loading::warn);
        return ModelTally.model(TiledModels.formatOf(imported), tileset.up, nodes, List.of(), loading);
    }

    /** Refines the tile with the largest error for as long as there is room. */
    private static IntSet coarseTiles(TileTree tree) {
        IntSet chosen = new IntAVLTreeSet(new int[] {TileTree.ROOT});
        Queue<Integer> open = new PriorityQueue<>(Comparator.comparingDouble(
                tile -> tree.hasContent(tile) ? -tree.error(tile) : Double.NEGATIVE_INFINITY));
        open.add(TileTree.ROOT);
        long bytes = tree.bytes(TileTree.ROOT);
        while (!open.isEmpty()) {
            int tile = open.remove();
            int[] children = IntStream.iterate(tile + 1, child -> child < tree.end(tile), tree::end)
                    .toArray();
            long more = Arrays.stream(children).mapToLong(tree::bytes).sum()
                    - (tree.isAdditive(tile) ? 0 : tree.bytes(tile));
            if (children.length > 0 && (bytes + more <= MOST_BYTES || !tree.hasContent(tile))) {
                bytes += more;
                if (!tree.isAdditive(tile)) {
                    chosen.remove(tile);
                }
                for (int child : children) {
                    chosen.add(child);
                    open.add(child);
                }
            }
        }
        chosen.removeIf(tile -> !tree.hasContent(tile));
        return chosen;
    }
}
