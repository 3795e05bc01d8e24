package dev.diorama.model.tiles;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Memory;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.Zip;
import dev.diorama.model.tiles.cloud.CloudTileset;
import dev.diorama.model.tiles.cloud.OctreeBuilder;
import dev.diorama.model.tiles.cloud.PointSource;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.model.tiles.pack.ImportProgress;
import dev.diorama.model.tiles.pack.Imported;
import dev.diorama.model.tiles.pack.Pack;
import dev.diorama.model.tiles.pack.ScratchFile;
import dev.diorama.model.tiles.pack.TileIndex;
import dev.diorama.model.tiles.scan.LasFile;
import dev.diorama.model.tiles.scan.PcdFile;
import dev.diorama.model.tiles.scan.PlyCloud;
import dev.diorama.model.tiles.tiles3d.Tiles3dTileset;
import dev.diorama.model.tiles.tiles3d.TilesetImport;
import dev.diorama.model.tiles.tiles3d.TilesetZip;
import dev.diorama.scene.tiles.Tileset;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Imports the formats that are tiled, told from their bytes. No step needs the file in memory. */
public final class TiledModels {
    /** The ends of their files' names, but for those that other models have too. */
    public static final List<String> EXTENSIONS = List.of("las", "laz", "pcd");

    /** So much of a file's start tells its format. */
    public static final int TELLING_BYTES = 1 << 16;

    private TiledModels() {}

    /** Whether a file that starts so is worth keeping on disk for {@link #recognises}. */
    public static boolean mayRecognise(byte[] start) {
        return isCloud(start) || Zip.recognises(start);
    }

    public static boolean recognises(ScratchFile file) {
        byte[] start = start(file);
        return Zip.recognises(start)
                ? Memory.scratch(() -> TilesetZip.of(file, ImportLimits.DEFAULT) != null)
                : isCloud(start);
    }

    private static boolean isCloud(byte[] start) {
        return LasFile.recognises(start) || PcdFile.recognises(start) || PlyCloud.recognises(start);
    }

    private static byte[] start(ScratchFile file) {
        return file.slice(0, TELLING_BYTES).array();
    }

    /** Appends a file's tiles to a pack, which may be that file. Otherwise a cloud's is closed as soon as it has been read. */
    public static Imported cut(ScratchFile file, ScratchFile pack, ImportLimits limits, ImportProgress progress) {
        Loading loading = Loading.ofStream(limits.ofFiles());
        byte[] start = start(file);
        return Memory.scratch(() -> {
            if (Zip.recognises(start)) {
                return TilesetImport.run(requireNonNull(TilesetZip.of(file, limits)), pack, loading, progress);
            }
            PointSource source = LasFile.recognises(start)
                    ? new LasFile(file, limits)
                    : PcdFile.recognises(start) ? new PcdFile(file, limits, loading) : new PlyCloud(file, loading);
            return OctreeBuilder.build(source, file.equals(pack) ? () -> {} : file::close, pack, loading, progress);
        });
    }

    /** {@code hash} is that of the file. */
    public static Tileset open(String hash, Imported imported, Pack pack) {
        String name = hash + HexFormat.of().toHexDigits(imported.index().checksum());
        TileIndex index = TileIndex.read(pack, imported.index());
        return imported.format().equals(TilesetImport.FORMAT)
                ? new Tiles3dTileset(name, index, pack)
                : new CloudTileset(name, imported.up(), index, pack);
    }

    /** What a placement makes nodes of: nothing, since the tiles belong to the node that places them. */
    public static Model withoutNodes(Imported imported) {
        return new Model(
                formatOf(imported),
                imported.up(),
                List.of(),
                imported.triangles(),
                imported.lines(),
                imported.points(),
                imported.bounds(),
                List.of(),
                List.of(),
                imported.warnings());
    }

    static ModelFormat formatOf(Imported imported) {
        return new ModelFormat(imported.format(), imported.format().toUpperCase(Locale.ROOT), 0);
    }
}
