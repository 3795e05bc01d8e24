package dev.diorama.model;

import dev.diorama.geometry.UpAxis;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.HdrFile;
import dev.diorama.material.Images;
import dev.diorama.model.assimp.AssimpReader;
import dev.diorama.model.gltf.GltfReader;
import dev.diorama.model.obj.ObjReader;
import dev.diorama.model.ply.PlyReader;
import dev.diorama.model.stl.StlReader;
import dev.diorama.model.threemf.ThreeMfReader;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a model file of any format, told from its bytes. The same bytes always give the same model. */
public final class Models {
    /** For messages. */
    public static final String FORMATS = "GLB, glTF, OBJ, STL, PLY, COLLADA, FBX or 3MF";

    /** Ample for telling the formats of text apart. */
    private static final int TELLING_BYTES = 1 << 20;

    private Models() {}

    public static boolean recognises(byte[] bytes) {
        return Zip.recognises(bytes) || formatOf(bytes) != null;
    }

    /** Refuses a damaged or unsupported file as invalid, and one past the limits as too large. */
    public static Model read(byte[] bytes, Limits limits) {
        return read(bytes, SideFiles.NONE, limits);
    }

    /** With the files beside it. A zip has its own instead. */
    public static Model read(byte[] bytes, SideFiles files, Limits limits) {
        limits.checkUploadBytes(bytes.length);
        try (ImageProofs proofs = new ImageProofs()) {
            Model model = readAny(bytes, files, new Loading(limits, proofs));
            proofs.await();
            return model;
        }
    }

    private static Model readAny(byte[] bytes, SideFiles files, Loading loading) {
        if (!Zip.recognises(bytes)) {
            return read(bytes, files, loading);
        }
        Zip zip = new Zip(bytes, loading);
        if (ThreeMfReader.recognises(zip)) {
            return ThreeMfReader.read(zip, loading);
        }
        String path = choose(zip, loading);
        byte[] file = zip.read(path);
        try {
            return Zip.recognises(file)
                    ? readThreeMf(new Zip(file, loading), loading)
                    : read(file, zip.beside(path), loading);
        } catch (Refusal refusal) {
            throw refusal.about("In " + Refusal.quote(path));
        }
    }

    private static Model read(byte[] bytes, SideFiles files, Loading loading) {
        ModelFormat format = formatOf(bytes);
        if (format == null) {
            throw Refusal.invalid(
                    bytes.length == 0
                            ? "The file is empty."
                            : "The file is not a " + FORMATS
                                    + " model, nor a zip of one. With curl, send it by --data-binary, not -d.");
        }
        return switch (format) {
            case GLB, GLTF -> GltfReader.read(Text.withoutMark(bytes), format, UpAxis.Y, files, loading);
            case OBJ -> ObjReader.read(Text.withoutMark(bytes), files, loading);
            // A binary STL's header may start with anything, also with what looks like a byte order mark.
            case STL -> StlReader.read(bytes, loading);
            case PLY -> PlyReader.read(Text.withoutMark(bytes), files, loading);
            case COLLADA, FBX -> AssimpReader.read(Text.withoutMark(bytes), format, files, loading);
            case THREE_MF -> throw new IllegalStateException("A 3MF is a zip");
        };
    }

    private static Model readThreeMf(Zip zip, Loading loading) {
        if (!ThreeMfReader.recognises(zip)) {
            throw Refusal.invalid("A zip within a zip is read only if it is a 3MF.");
        }
        return ThreeMfReader.read(zip, loading);
    }

    private static @Nullable ModelFormat formatOf(byte[] bytes) {
        if (GltfReader.isBinary(bytes)) {
            return ModelFormat.GLB;
        }
        if (StlReader.hasBinaryLength(bytes)) {
            return ModelFormat.STL;
        }
        if (Images.recognises(bytes) || HdrFile.recognises(bytes)) {
            return null;
        }
        byte[] text = Text.withoutMark(Arrays.copyOf(bytes, Math.min(bytes.length, TELLING_BYTES)));
        if (PlyReader.recognises(text)) {
            return ModelFormat.PLY;
        }
        if (GltfReader.isJson(text)) {
            return ModelFormat.GLTF;
        }
        if (AssimpReader.isFbx(text)) {
            return ModelFormat.FBX;
        }
        if (AssimpReader.isCollada(text)) {
            return ModelFormat.COLLADA;
        }
        if (StlReader.isText(text)) {
            return ModelFormat.STL;
        }
        if (ObjReader.recognises(text)) {
            return ModelFormat.OBJ;
        }
        return StlReader.seemsBinary(bytes) ? ModelFormat.STL : null;
    }

    /** Downloads often hold one model in several formats: the richest is taken, and of those the one nearest the top. */
    private static String choose(Zip zip, Loading loading) {
        List<String> models = zip.paths().stream()
                .filter(path -> ModelFormat.ofName(path) != null)
                .sorted(Comparator.comparing((String path) -> Objects.requireNonNull(ModelFormat.ofName(path)))
                        .thenComparingLong(
                                path -> path.chars().filter(c -> c == '/').count()))
                .toList();
        if (models.isEmpty()) {
            throw Refusal.invalid("The zip holds no " + FORMATS + " file.");
        }
        if (models.size() > 1) {
            loading.warn(
                    "The zip holds " + models.size() + " models; only " + Refusal.quote(models.get(0)) + " is shown.");
        }
        return models.get(0);
    }
}
