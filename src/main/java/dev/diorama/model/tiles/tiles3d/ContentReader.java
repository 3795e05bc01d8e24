package dev.diorama.model.tiles.tiles3d;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.model.Models;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Surfaces;
import dev.diorama.model.Text;
import dev.diorama.model.gltf.GltfReader;
import dev.diorama.model.gltf.data.GlbChunks;
import dev.diorama.model.tiles.cloud.Splats;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.tiles.Piece;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/** Reads the files of one tile into its pieces. An import and each later load both do, and get the same. */
final class ContentReader {
    private static final int COMPOSITE_HEADER = 16;
    private static final int DEEPEST_COMPOSITE = 8;
    private static final int GLB_JSON_START = 20;
    private static final String RTC = "CESIUM_RTC";

    /** A tile's pieces keep their numbers, so a later edition must not apply to tiles that are stored. */
    private static final Edition EDITION = Edition.SECOND;

    private final Limits limits;
    private final Consumer<String> warn;
    private final List<Piece> pieces = new ArrayList<>();

    ContentReader(Limits limits, Consumer<String> warn) {
        this.limits = limits;
        this.warn = warn;
    }

    /** A tile of points alone is a cloud, whose points close their surfaces. */
    List<Piece> pieces() {
        if (pieces.stream().anyMatch(piece -> piece.mesh().primitive() != Primitive.POINTS)) {
            return List.copyOf(pieces);
        }
        return pieces.stream()
                .map(piece -> Piece.whole(
                        piece.mesh(), Splats.material(piece.material(), piece.mesh()), piece.matrix(), piece.index()))
                .toList();
    }

    /** {@code gltfUp} is the axis that is up in a glTF; a tile's own is Z. */
    void read(byte[] file, SideFiles sides, Matrix4dc transform, UpAxis gltfUp) {
        read(ByteBuffer.wrap(file), sides, transform, gltfUp, 0);
    }

    private void read(ByteBuffer file, SideFiles sides, Matrix4dc transform, UpAxis gltfUp, int depth) {
        String magic =
                ISO_8859_1.decode(file.slice(0, Math.min(4, file.limit()))).toString();
        switch (magic) {
            case "b3dm", "pnts" -> {
                FeatureTable table = new FeatureTable(file);
                Matrix4d centered = transform.translate(table.vector("RTC_CENTER"), new Matrix4d());
                if (table.hasBatchTable) {
                    warn.accept("The tiles' batch tables are left out.");
                }
                if (magic.equals("b3dm")) {
                    readGltf(bytesOf(table.rest), sides, centered, gltfUp);
                } else {
                    add(Surfaces.part(Pnts.read(table, warn)), centered);
                }
            }
            case "cmpt" -> {
                if (depth == DEEPEST_COMPOSITE) {
                    throw Refusal.invalid("The composite tile nests deeper than " + DEEPEST_COMPOSITE + " levels.");
                }
                long at = COMPOSITE_HEADER;
                for (int left = TileJson.range(file, 12, Integer.BYTES).getInt(); left > 0; left--) {
                    int length = Math.max(
                            COMPOSITE_HEADER,
                            TileJson.range(file, at + 8, Integer.BYTES).getInt());
                    read(TileJson.range(file, at, length), sides, transform, gltfUp, depth + 1);
                    at += length;
                }
            }
            case "i3dm", "vctr", "geom", "voxl" ->
                warn.accept("Tiles in the format " + magic + " are not read, and are left out.");
            default -> readGltf(bytesOf(file), sides, transform, gltfUp);
        }
    }

    private static byte[] bytesOf(ByteBuffer part) {
        if (part.limit() == part.array().length) {
            return part.array();
        }
        Memory.reserve(part.limit(), "Reading a tile");
        return Arrays.copyOfRange(part.array(), part.arrayOffset(), part.arrayOffset() + part.limit());
    }

    private void readGltf(byte[] file, SideFiles sides, Matrix4dc transform, UpAxis gltfUp) {
        if (!GltfReader.isBinary(file) && !GltfReader.isJson(Text.withoutMark(file))) {
            throw Refusal.invalid("The tile is not a glTF, b3dm, pnts or cmpt.");
        }
        Matrix4d toTileset = transform.translate(takeCenterOut(file), new Matrix4d());

        Model model = Models.read(file, sides, limits, EDITION);
        model.warnings().forEach(warn);
        if (!model.animations().isEmpty() || model.nodes().stream().anyMatch(node -> node.skin() != null)) {
            warn.accept("Tiles are not animated or skinned.");
        }
        model.forEachShown(
                toTileset, gltfUp == UpAxis.Y, (node, world) -> node.parts().forEach(part -> add(part, world)));
    }

    /** Older tiles give their centre in an extension, which the glTF reader would refuse. This blanks it in a GLB. */
    private static Vector3d takeCenterOut(byte[] file) {
        ByteBuffer text = GltfReader.isBinary(file) ? GlbChunks.of(file).json() : ByteBuffer.allocate(0);
        if (!ISO_8859_1.decode(text.duplicate()).toString().contains(RTC)) {
            return new Vector3d();
        }
        Value gltf = TileJson.parse(text.duplicate());
        Value extension = gltf.optional("extensions", all -> all.get(RTC));
        Vector3d center = extension == null
                ? new Vector3d()
                : extension.required("center").vector().toJoml();
        String blanked = Pattern.compile("\"extensions(Used|Required)\"\\s*:\\s*\\[[^\\]]*\\]")
                .matcher(ISO_8859_1.decode(text.duplicate()))
                .replaceAll(list -> Matcher.quoteReplacement(withoutRtc(list.group())));
        ByteBuffer.wrap(file).put(GLB_JSON_START, blanked.getBytes(ISO_8859_1));
        return center;
    }

    /** Of the same length. */
    private static String withoutRtc(String list) {
        String shorter = list.replaceFirst("\"" + RTC + "\"\\s*,|,?\\s*\"" + RTC + "\"(?=\\s*\\])", "");
        return shorter + " ".repeat(list.length() - shorter.length());
    }

    private void add(Part part, Matrix4dc matrix) {
        if (part.geometry().mesh().bounds() != null) {
            pieces.add(Piece.whole(part.geometry().baked(), part.material(), matrix, pieces.size()));
        }
    }
}
