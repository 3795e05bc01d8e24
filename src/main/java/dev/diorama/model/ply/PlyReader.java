package dev.diorama.model.ply;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.material.image.Image;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelTally;
import dev.diorama.model.Name;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Surfaces;
import dev.diorama.model.Text;
import dev.diorama.model.Words;
import dev.diorama.scene.component.Part;
import java.nio.FloatBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads PLY: its faces and edges, or with neither, its vertices as points. It becomes one node. */
public final class PlyReader {
    private static final Set<String> USED_ELEMENTS = Set.of("vertex", "face", "tristrips", "edge");
    private static final Pattern USED_PROPERTIES = Pattern.compile(
            "n?[xyz]|normal_[xyz]|[rgbast]|(diffuse_)?(red|green|blue|alpha)|f_dc_[012]|(texture_)?[uvst]|texcoord|texnumber|vertex_ind(ex|ices)|vertex[12]");

    private PlyReader() {}

    public static boolean recognises(byte[] bytes) {
        Words words = new Words(bytes, "The PLY");
        return words.findWord() && words.take("ply");
    }

    public static Model read(byte[] bytes, SideFiles files, Loading loading) {
        Words words = new Words(bytes, "The PLY");
        PlyHeader header = PlyHeader.read(words, loading);
        PlyBody body = new PlyBody(bytes, words, header.order());
        Map<String, PlyTable> tables = new LinkedHashMap<>();
        for (PlyHeader.Element element : header.elements()) {
            boolean used = USED_ELEMENTS.contains(element.name());
            tables.put(
                    element.name(),
                    new PlyTable(
                            element,
                            name -> used && USED_PROPERTIES.matcher(name).matches(),
                            body,
                            loading));
        }
        body.warnOfSpareData(loading);
        PlyTable vertices = tables.get("vertex");
        if (vertices == null) {
            throw Refusal.invalid("The PLY is damaged: it has no element 'vertex'.");
        }
        List<PlyMeshes.Piece> pieces = new PlyMeshes(vertices, loading)
                .read(
                        tables.get("face"),
                        tables.get("tristrips"),
                        tables.get("edge"),
                        header.textures().size());
        tables.forEach((element, table) -> warnOfUnread(element, table.unread(), loading));
        Map<Integer, Image> images = images(header.textures(), pieces, files, loading);
        List<Part> parts = pieces.stream()
                .map(piece -> new Part(SizedMesh.of(piece.mesh()), material(piece.mesh(), images.get(piece.texture()))))
                .toList();
        return ModelTally.model(
                PlyFormat.FORMAT,
                null,
                List.of(Model.Node.plain(0, -1, null, Pose.IDENTITY, parts)),
                List.of(),
                loading);
    }

    private static void warnOfUnread(String element, List<String> properties, Loading loading) {
        if (!properties.isEmpty()) {

            loading.warn("These properties of the element " + Refusal.quote(element) + " are left out: "
                    + Text.some(properties) + ".");
        }
    }

    /** By their place in the header. */
    private static Map<Integer, Image> images(
            List<Name> textures, List<PlyMeshes.Piece> pieces, SideFiles files, Loading loading) {
        Set<Integer> used = pieces.stream()
                .filter(piece -> piece.mesh().uvs() != null)
                .map(PlyMeshes.Piece::texture)
                .collect(Collectors.toSet());
        Map<Integer, Image> images = new LinkedHashMap<>();
        for (int i = 0; i < textures.size(); i++) {
            Name name = textures.get(i);
            byte[] file = files.find(name);
            if (file == null || used.contains(i)) {
                images.computeIfAbsent(i, any -> loading.image(name.text(), file));
            } else {
                loading.warn("The image " + Refusal.quote(name.text())
                        + " is left out: no texture coordinates refer to it.");
            }
        }
        return images;
    }

    private static Material material(Mesh mesh, @Nullable Image image) {
        Material.Builder material = Surfaces.of(mesh).toBuilder();
        if (image != null && mesh.uvs() != null) {
            material.color(Color.WHITE).texture(Slot.COLOR, Texture.of(image));
        }
        FloatBuffer colors = mesh.colors();
        if (colors != null
                && mesh.primitive() == Primitive.TRIANGLES
                && IntStream.range(0, mesh.vertexCount()).anyMatch(vertex -> colors.get(4 * vertex + 3) < 1)) {
            material.alphaMode(Material.AlphaMode.BLEND);
        }
        return material.build();
    }
}
