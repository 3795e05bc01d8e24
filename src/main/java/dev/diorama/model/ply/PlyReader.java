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
import dev.diorama.model.SideFiles;
import dev.diorama.model.Surfaces;
import dev.diorama.model.Text;
import dev.diorama.model.Words;
import dev.diorama.scene.component.Part;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads PLY: its faces and edges, or with neither, its vertices as points. It becomes one node. */
public final class PlyReader {
    private static final Pattern START = Pattern.compile("(?i)\\s*ply\\s");
    private static final Set<String> USED_ELEMENTS = Set.of("vertex", "face", "tristrips", "edge");
    private static final Pattern USED_PROPERTIES = Pattern.compile(
            "n?[xyz]|normal_[xyz]|[rgbast]|(diffuse_)?(red|green|blue|alpha)|f_dc_[012]|(texture_)?[uvst]|texcoord|vertex_ind(ex|ices)|vertex[12]");

    private PlyReader() {}

    public static boolean recognises(byte[] bytes) {
        return START.matcher(Text.start(bytes, 64)).lookingAt();
    }

    public static Model read(byte[] bytes, SideFiles files, Loading loading) {
        Words words = new Words(bytes, "The PLY");
        PlyHeader header = PlyHeader.read(words);
        PlyBody body = new PlyBody(bytes, words, header.order());
        Map<String, PlyTable> tables = new HashMap<>();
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
        PlyTable vertices = tables.get("vertex");
        if (vertices == null) {
            throw Refusal.invalid("The PLY is damaged: it has no element 'vertex'.");
        }
        List<Mesh> meshes =
                new PlyMeshes(vertices, loading).read(tables.get("face"), tables.get("tristrips"), tables.get("edge"));
        Image image = header.texture() == null ? null : loading.image(header.texture(), files.find(header.texture()));
        List<Part> parts = meshes.stream()
                .map(mesh -> new Part(SizedMesh.of(mesh), material(mesh, image)))
                .toList();
        return ModelTally.model(
                PlyFormat.FORMAT,
                null,
                List.of(Model.Node.plain(0, -1, null, Pose.IDENTITY, parts)),
                List.of(),
                loading);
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
