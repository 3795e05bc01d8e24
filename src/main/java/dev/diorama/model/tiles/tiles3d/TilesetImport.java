package dev.diorama.model.tiles.tiles3d;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.guard.RetainedSize;
import dev.diorama.json.Value;
import dev.diorama.material.image.Image;
import dev.diorama.model.Loading;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import dev.diorama.model.gltf.GltfReader;
import dev.diorama.model.tiles.pack.Blob;
import dev.diorama.model.tiles.pack.ImportProgress;
import dev.diorama.model.tiles.pack.Imported;
import dev.diorama.model.tiles.pack.ScratchFile;
import dev.diorama.model.tiles.pack.TileDraft;
import dev.diorama.model.tiles.pack.TileIndex;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.TileTree;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/**
 * Walks a tileset, and the tilesets that it names, into one explicit tree. Each content is read once, to prove it and to
 * measure it, and is kept as it came. So the tiles' bounds are those of their vertices, and no bounding volume is trusted.
 */
public final class TilesetImport {
    public static final String FORMAT = "3dtiles";

    private static final int DEEPEST = 200;
    private static final int MOST_VISITED = 4 * TileIndex.MOST_PIECES;
    private static final int BYTES_PER_FILE = 200;
    private static final int BYTES_PER_TEXEL = 4;

    /** The second only gives a kind of bounding volume. */
    private static final Set<String> KNOWN_EXTENSIONS = Set.of("3DTILES_content_gltf", "3DTILES_bounding_volume_S2");

    /**
     * What a tile hands down.
     *
     * @param file the tileset that it is written in
     * @param within the tilesets that lead to it, with that one
     */
    record Place(String file, Set<String> within, UpAxis gltfUp, Matrix4dc transform, boolean isAdditive, int depth) {}

    final TilesetZip zip;
    private final ScratchFile pack;
    private final Loading loading;
    private final ImportProgress progress;

    /** For what outlasts the scratch memory of a file. */
    private final Reservation lasting = Memory.current();

    private final Map<String, Blob> kept = new HashMap<>();
    private final Map<Primitive, Long> finest = new EnumMap<>(Primitive.class);
    private final double[] finestBox = Boxes.newEmpty();
    private int visited;

    private TilesetImport(TilesetZip zip, ScratchFile pack, Loading loading, ImportProgress progress) {
        this.zip = zip;
        this.pack = pack;
        this.loading = loading;
        this.progress = progress;
    }

    public static Imported run(TilesetZip zip, ScratchFile pack, Loading loading, ImportProgress progress) {
        TilesetImport walk = new TilesetImport(zip, pack, loading, progress);
        Place top = new Place(zip.top, Set.of(), UpAxis.Y, new Matrix4d(), false, 0);
        TileDraft root = Memory.scratch(() -> walk.tileset(zip.top, zip.read(zip.top), top));
        if (root == null) {
            throw Refusal.invalid(("The tileset has nothing to draw. "
                            + String.join(
                                    " ", loading.warnings().stream().limit(3).toList()))
                    .strip());
        }
        zip.unreadTilesets()
                .forEach(path -> loading.warn("The tileset " + Refusal.quote(path) + " is left out: "
                        + Refusal.quote(zip.top) + " does not name it."));
        return new Imported(
                FORMAT,
                UpAxis.Z,
                walk.finest.getOrDefault(Primitive.TRIANGLES, 0L),
                walk.finest.getOrDefault(Primitive.LINES, 0L),
                walk.finest.getOrDefault(Primitive.POINTS, 0L),
                requireNonNull(Boxes.toAabb(walk.finestBox, 0)),
                TileIndex.count(root),
                TileIndex.write(root, new byte[0], pack),
                loading.warnings());
    }

    private @Nullable TileDraft tileset(String path, byte[] file, Place above) {
        if (above.within().contains(path)) {
            throw Refusal.invalid("The tileset " + Refusal.quote(path) + " is a part of itself.");
        }
        Set<String> within = new HashSet<>(above.within());
        within.add(path);
        return TileJson.inFile(path, () -> {
            Value json = TileJson.parse(ByteBuffer.wrap(file));
            Value asset = json.required("asset");
            asset.required("version").choice("1.0", "1.1");
            checkExtensions(json);
            UpAxis gltfUp = UpAxis.valueOf(asset.merged("gltfUpAxis", "Y", "Y", axis -> axis.choice("Y", "Z")));
            return tile(
                    json.required("root"),
                    new Place(path, within, gltfUp, above.transform(), above.isAdditive(), above.depth()));
        });
    }

    private void checkExtensions(Value json) {
        for (Value name : TileJson.list(json, "extensionsRequired")) {
            if (!KNOWN_EXTENSIONS.contains(name.text())) {
                throw Refusal.invalid("The tileset requires " + Refusal.quote(name.text()) + ", which cannot be read.");
            }
        }
        TileJson.list(json, "extensionsUsed").stream()
                .map(Value::text)
                .filter(name -> !KNOWN_EXTENSIONS.contains(name))
                .forEach(name -> loading.warn("The extension " + Refusal.quote(name) + " is ignored."));
        if (json.mentions("schema") || json.mentions("schemaUri")) {
            loading.warn("The tileset's metadata is left out.");
        }
    }

    private @Nullable TileDraft tile(Value json, Place above) {
        countTile();
        if (above.depth() == DEEPEST) {
            throw Refusal.tooLarge("The tiles nest deeper than " + DEEPEST + " levels.");
        }
        Place place = new Place(
                above.file(),
                above.within(),
                above.gltfUp(),
                json.merged(
                        "transform",
                        above.transform(),
                        above.transform(),
                        own -> above.transform().mulAffine(new Matrix4d().set(own.numbers(16)), new Matrix4d())),
                json.merged("refine", above.isAdditive(), above.isAdditive(), TilesetImport::isAdditive),
                above.depth() + 1);
        if (json.mentions("viewerRequestVolume")) {
            loading.warn("A 'viewerRequestVolume' is ignored: its tile shows from anywhere.");
        }
        double error = json.required("geometricError").notNegative();
        List<String> uris = Stream.concat(
                        Stream.ofNullable(json.get("content")), TileJson.list(json, "contents").stream())
                .map(content -> content.required(content.mentions("url") ? "url" : "uri")
                        .text())
                .toList();
        Value implicit = json.get("implicitTiling");
        if (implicit != null) {
            return new ImplicitTree(this, place, implicit, uris, error).read();
        }
        List<TileDraft> children = new ArrayList<>();
        for (Value child : TileJson.list(json, "children")) {
            Stream.ofNullable(tile(child, place)).forEach(children::add);
        }
        return draft(place, error, uris, children);
    }

    private static boolean isAdditive(Value refine) {
        refine.expect(refine.text().matches("(?i)ADD|REPLACE"), "ADD or REPLACE");
        return refine.text().equalsIgnoreCase("ADD");
    }

    void countTile() {
        progress.advance(ImportProgress.Stage.READING, zip.filesRead(), zip.size());
        if (++visited > MOST_VISITED) {
            throw Refusal.tooLarge(
                    String.format(Locale.ROOT, "The tileset has over %,d tiles. Split it.", MOST_VISITED));
        }
    }

    /** Null, with a warning, if the upload does not have it. */
    @Nullable
    String find(String from, String uri) {
        String path = zip.resolve(from, uri);
        if (path == null) {
            loading.warn("The file " + Refusal.quote(uri) + " is not part of the upload, and is left out.");
        }
        return path;
    }

    /** Null if the tile has nothing to draw, and nothing below it has. Its external tilesets are added to {@code children}. */
    @Nullable
    TileDraft draft(Place place, double error, List<String> uris, List<TileDraft> children) {
        try (Reservation scratch = Memory.open()) {
            ContentReader reader = new ContentReader(loading.limits(), loading::warn);
            List<StoredTile.File> files = new ArrayList<>();
            for (String uri : uris) {
                String path = find(place.file(), uri);
                if (path == null) {
                    continue;
                }
                byte[] file = zip.read(path);
                if (isTileset(path, file)) {
                    Stream.ofNullable(tileset(path, file, place)).forEach(children::add);
                } else {
                    files.add(TileJson.inFile(path, () -> readContent(path, file, place, reader)));
                }
            }
            return measured(place, error, files, reader.pieces(), children);
        }
    }

    private static boolean isTileset(String path, byte[] file) {
        return GltfReader.isJson(Text.withoutMark(Arrays.copyOf(file, Math.min(file.length, 1024))))
                && Memory.scratch(() -> TileJson.inFile(
                        path, () -> TileJson.parse(ByteBuffer.wrap(file)).mentions("root")));
    }

    private StoredTile.File readContent(String path, byte[] file, Place place, ContentReader reader) {
        StoredTile.File stored = new StoredTile.File(keep(path, file), new TreeMap<>());
        SideFiles sides = reference -> {
            String side = zip.resolve(path, reference);
            if (side == null) {
                return null;
            }
            byte[] content = zip.read(side);
            stored.sides().put(reference, keep(side, content));
            return content;
        };
        reader.read(file, sides, place.transform(), place.gltfUp());
        return stored;
    }

    private Blob keep(String path, byte[] file) {
        return kept.computeIfAbsent(path, first -> {
            reserveLasting(BYTES_PER_FILE);
            return pack.appendBlob(file);
        });
    }

    private @Nullable TileDraft measured(
            Place place, double error, List<StoredTile.File> files, List<Piece> pieces, List<TileDraft> children) {
        double[] box = Boxes.newEmpty();
        pieces.forEach(piece -> piece.mesh().includeIn(box, Matrices.pack(piece.matrix())));
        if (!pieces.isEmpty() && !Arrays.stream(box).allMatch(Limits::isUsable)) {
            throw Refusal.invalid("A tile is scaled or moved beyond ±" + Limits.LARGEST_NUMBER + ".");
        }
        if (place.isAdditive() || children.isEmpty()) {
            Boxes.include(finestBox, 0, box, 0);
            pieces.forEach(piece -> finest.merge(piece.mesh().primitive(), (long) piece.primitives(), Long::sum));
        }
        Aabb bounds = Stream.concat(
                        Stream.ofNullable(Boxes.toAabb(box, 0)),
                        children.stream().map(child -> child.entry().bounds()))
                .reduce(Aabb::union)
                .orElse(null);
        if (bounds == null) {
            return null;
        }
        List<Image> images = Tiles3dTileset.imagesOf(pieces).toList();
        long heapBytes = pieces.isEmpty() ? 0 : RetainedSize.of(pieces);
        double[] transform = Matrices.pack(place.transform());
        byte[] stored = pieces.isEmpty()
                ? new byte[0]
                : new StoredTile(
                                transform,
                                place.gltfUp(),
                                files,
                                images.stream().map(Image::hash).toList(),
                                heapBytes)
                        .toStored();
        reserveLasting(TileDraft.BYTES + stored.length);
        TileTree.Entry entry = new TileTree.Entry(
                bounds,
                error * Affine.largestStretch(transform),
                place.isAdditive(),
                pieces.size(),
                pieces.stream()
                        .filter(piece -> piece.mesh().primitive() == Primitive.POINTS)
                        .mapToLong(Piece::primitives)
                        .sum(),
                heapBytes
                        + images.stream()
                                .mapToLong(image -> (long) BYTES_PER_TEXEL * image.width() * image.height())
                                .sum());
        return new TileDraft(entry, stored, List.copyOf(children));
    }

    private void reserveLasting(long bytes) {
        lasting.serve(() -> {
            Memory.reserve(bytes, "Listing the tiles");
            return bytes;
        });
    }
}
