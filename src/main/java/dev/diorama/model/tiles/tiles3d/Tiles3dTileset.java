package dev.diorama.model.tiles.tiles3d;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.Limits;
import dev.diorama.guard.paging.Page;
import dev.diorama.material.ColorBy;
import dev.diorama.material.Material;
import dev.diorama.material.Texture;
import dev.diorama.material.image.Image;
import dev.diorama.model.SideFiles;
import dev.diorama.model.tiles.cloud.Splats;
import dev.diorama.model.tiles.pack.Blob;
import dev.diorama.model.tiles.pack.Pack;
import dev.diorama.model.tiles.pack.TileIndex;
import dev.diorama.scene.tiles.Coloring;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.StandIn;
import dev.diorama.scene.tiles.Tileset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** The tiles that {@link TilesetImport} has kept. Each is read from its own files when it is needed. */
public final class Tiles3dTileset extends Tileset {
    private final transient Pack pack;
    private final List<byte[]> tiles;
    private final Page<Map<String, Integer>> tileOfImage;

    public Tiles3dTileset(String name, TileIndex index, Pack pack) {
        super(name, index.tree(), UpAxis.Z);
        this.pack = pack;
        this.tiles = index.contents();
        this.tileOfImage =
                new Page<>(name, tiles.stream().mapToLong(tile -> tile.length).sum(), this::listImages);
    }

    /** Tiles have no intensities or classes that are read. */
    @Override
    public Coloring coloring(@Nullable ColorBy wanted, UpAxis ownUp) {
        return wanted == ColorBy.HEIGHT ? new Coloring(wanted, ownUp) : Coloring.AS_IN_FILE;
    }

    @Override
    public Page<List<Piece>> listed(int tile, Coloring coloring) {
        return page(
                "listed " + tile + coloring,
                (long) StandIn.BYTES * tree.pieces(tile),
                () -> drawn(tile, coloring).hold().stream()
                        .map(piece -> standIn(tile, coloring, piece))
                        .toList());
    }

    @Override
    public Page<List<Piece>> drawn(int tile, Coloring coloring) {
        if (coloring.equals(Coloring.AS_IN_FILE) || tree.points(tile) == 0) {
            return searched(tile);
        }
        return page(
                "drawn " + tile + coloring,
                2 * tree.bytes(tile),
                () -> searched(tile).hold().stream()
                        .map(piece -> piece.material().splatSize() == null
                                ? piece
                                : Splats.byHeight(
                                        piece,
                                        tree.bounds(),
                                        coloring.up(),
                                        nameOf(tile, piece.index(), coloring).toString()))
                        .toList());
    }

    @Override
    public Page<List<Piece>> searched(int tile) {
        return page("read " + tile, () -> StoredTile.from(tiles.get(tile)).heapBytes(), () -> load(tile));
    }

    @Override
    public @Nullable Image image(String hash) {
        Integer tile = tileOfImage.get().get(hash);
        return tile == null ? null : imageOf(tile, hash);
    }

    private Image imageOf(int tile, String hash) {
        return imagesOf(searched(tile).hold())
                .filter(image -> image.hash().equals(hash))
                .findFirst()
                .orElseThrow();
    }

    static Stream<Image> imagesOf(List<Piece> pieces) {
        return pieces.stream()
                .flatMap(piece -> piece.material().textures().values().stream())
                .map(Texture::image)
                .distinct();
    }

    private List<Piece> load(int tile) {
        StoredTile stored = StoredTile.from(tiles.get(tile));
        Matrix4d transform = Matrices.load(stored.transform(), 0, new Matrix4d());
        ContentReader reader = new ContentReader(Limits.FOR_STORED, warning -> {});
        for (StoredTile.File file : stored.files()) {
            SideFiles sides = reference -> {
                Blob side = file.sides().get(reference);
                return side == null ? null : pack.read(side);
            };
            reader.read(pack.read(file.content()), sides, transform, stored.gltfUp());
        }
        return reader.pieces();
    }

    private Piece standIn(int tile, Coloring coloring, Piece piece) {
        Mesh mesh = StandIn.of(
                nameOf(tile, piece.index(), coloring).toString(),
                piece.mesh().primitive(),
                requireNonNull(piece.mesh().bounds()));
        Material.Builder material = piece.material().toBuilder();
        piece.material()
                .textures()
                .forEach((slot, texture) -> material.texture(slot, texture.withImage(standIn(tile, texture.image()))));
        return new Piece(mesh, material.build(), piece.matrix(), piece.index(), 0, piece.primitives());
    }

    private Image standIn(int tile, Image image) {
        Image.Outline outline = image.outline();
        return new Image(
                outline,
                new Page<>(
                        outline.hash(),
                        outline.bytes(),
                        () -> imageOf(tile, outline.hash()).file()));
    }

    private Map<String, Integer> listImages() {
        Map<String, Integer> found = new HashMap<>();
        IntStream.range(0, tree.size())
                .filter(tree::hasContent)
                .forEach(tile ->
                        StoredTile.from(tiles.get(tile)).images().forEach(hash -> found.putIfAbsent(hash, tile)));
        return found;
    }
}
