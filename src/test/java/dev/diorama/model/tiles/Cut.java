package dev.diorama.model.tiles;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import dev.diorama.material.ColorBy;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.model.tiles.pack.ImportProgress;
import dev.diorama.model.tiles.pack.Imported;
import dev.diorama.model.tiles.pack.ScratchFile;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.Tileset;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A file that has been imported, with its tiles. */
record Cut(Imported imported, Tileset tileset) {
    static Cut of(byte[] bytes) {
        return of(bytes, ImportLimits.DEFAULT);
    }

    static Cut of(byte[] bytes, ImportLimits limits) {
        try (ScratchFile file = ScratchFile.create();
                ScratchFile pack = ScratchFile.create()) {
            file.append(ByteBuffer.wrap(bytes));
            Imported imported = TiledModels.cut(file, pack, limits, ImportProgress.IGNORED);
            byte[] packed = pack.slice(0, (int) pack.size()).array();
            return new Cut(
                    imported,
                    TiledModels.open("0a", imported, (start, into) -> into.put(packed, (int) start, into.remaining())));
        }
    }

    IntStream finestTiles() {
        return IntStream.range(0, tileset.tree.size()).filter(tileset.tree::isFinest);
    }

    /** The vertices that queries see. */
    List<Vec3> vertices() {
        return finestTiles()
                .boxed()
                .flatMap(tile -> vertices(tileset.searched(tile).get()))
                .toList();
    }

    static Stream<Vec3> vertices(List<Piece> pieces) {
        return pieces.stream().flatMap(piece -> {
            DoubleBuffer all = piece.mesh().positions();
            return IntStream.range(0, piece.mesh().vertexCount())
                    .mapToObj(i -> Vec3.of(piece.matrix()
                            .transformPosition(new Vector3d(all.get(3 * i), all.get(3 * i + 1), all.get(3 * i + 2)))));
        });
    }

    /** Those of the finest points, as 0xRRGGBB. */
    Set<Integer> colors(@Nullable ColorBy wanted) {
        Set<Integer> colors = new HashSet<>();
        finestTiles().forEach(tile -> {
            FloatBuffer all = tileset.drawn(tile, tileset.coloring(wanted, UpAxis.Z))
                    .get()
                    .get(0)
                    .mesh()
                    .colors();
            for (int at = 0; at < all.limit(); at += 4) {
                colors.add(Color.toSrgbByte(all.get(at)) << 16
                        | Color.toSrgbByte(all.get(at + 1)) << 8
                        | Color.toSrgbByte(all.get(at + 2)));
            }
        });
        return colors;
    }
}
