package dev.diorama.model.threemf;

import dev.diorama.geometry.mesh.IndexLists;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.material.image.Image;
import dev.diorama.model.Loading;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Surfaces;
import dev.diorama.model.Text;
import dev.diorama.scene.component.Part;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.FloatBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the parts of a 3MF's object: one for each group of properties that its triangles use. */
final class ShapeParts {
    static final int TRIANGLE = 7;

    private static final int GROUP = 3;
    private static final int PROPERTIES = 4;
    private static final int BYTES_PER_TRIANGLE = 256;
    private static final int BYTES_PER_MESH = 1024;

    private final ModelPart file;
    private final ModelPart.Shape shape;
    private final SideFiles files;
    private final Loading loading;

    ShapeParts(ModelPart file, ModelPart.Shape shape, SideFiles files, Loading loading) {
        this.file = file;
        this.shape = shape;
        this.files = files;
        this.loading = loading;
    }

    List<Part> make() {
        Map<Integer, IntArrayList> byGroup = new LinkedHashMap<>();
        for (int start = 0; start < shape.triangles().size(); start += TRIANGLE) {
            int group = shape.triangles().getInt(start + GROUP);
            if (group != ModelPart.NONE && !file.groups.containsKey(group)) {
                loading.warn("Composite and layered materials are ignored.");
                group = ModelPart.NONE;
            }
            byGroup.computeIfAbsent(group, any -> new IntArrayList()).add(start);
        }
        return byGroup.entrySet().stream()
                .map(entry -> part(file.groups.get(entry.getKey()), entry.getValue()))
                .toList();
    }

    private Part part(ModelPart.@Nullable Group group, IntList starts) {
        loading.reserve(BYTES_PER_MESH + (long) BYTES_PER_TRIANGLE * starts.size());
        int[] vertices = corners(starts, 0);
        if (group == null) {
            return Surfaces.part(joined(vertices));
        }
        int[] properties = corners(starts, PROPERTIES);
        int count = group.texture() == ModelPart.NONE
                ? group.colors().size()
                : group.uvs().size() / 2;
        int last = IntStream.of(properties).max().orElseThrow();
        if (last >= count) {
            throw Refusal.invalid("The 3MF is damaged: a triangle names property " + last + " of only " + count + ".");
        }
        return group.texture() == ModelPart.NONE
                ? colored(group.colors(), vertices, properties)
                : textured(group, vertices, properties);
    }

    private Part colored(List<Color> colors, int[] vertices, int[] properties) {
        Material.Builder material = Material.builder().doubleSided(true);
        if (IntStream.of(properties).anyMatch(property -> colors.get(property).alpha() < 1)) {
            material.alphaMode(Material.AlphaMode.BLEND);
        }
        if (IntStream.of(properties).allMatch(property -> property == properties[0])) {
            return new Part(
                    SizedMesh.of(joined(vertices)),
                    material.color(colors.get(properties[0])).build());
        }
        FloatBuffer rgba = FloatBuffer.allocate(4 * properties.length);
        IntStream.of(properties)
                .mapToObj(colors::get)
                .forEach(color -> rgba.put((float) color.red())
                        .put((float) color.green())
                        .put((float) color.blue())
                        .put((float) color.alpha()));
        return new Part(
                SizedMesh.of(positioned(vertices).colors(rgba.array()).build().mesh()), material.build());
    }

    private Part textured(ModelPart.Group group, int[] vertices, int[] properties) {
        ModelPart.Tiling tiling =
                file.textures.getOrDefault(group.texture(), new ModelPart.Tiling("", null, null, false));
        String path = Text.unescaped(tiling.path());
        Image image = loading.image(path, files.find(path));
        if (image == null) {
            return Surfaces.part(joined(vertices));
        }
        float[] uvs = new float[2 * properties.length];
        for (int corner = 0; corner < properties.length; corner++) {
            group.uvs().getElements(2 * properties[corner], uvs, 2 * corner, 2);
        }
        return new Part(
                SizedMesh.of(positioned(vertices).uvs(uvs).build().mesh()),
                Material.builder()
                        .doubleSided(true)
                        .texture(
                                Slot.COLOR,
                                Texture.of(image, wrap(tiling.styleU()), wrap(tiling.styleV()), tiling.nearest()))
                        .build());
    }

    /** Where a texture is not tiled at all, its edge stands in for what lies beyond. */
    private static Texture.Wrap wrap(@Nullable String tileStyle) {
        return switch (Objects.requireNonNullElse(tileStyle, "wrap")) {
            case "mirror" -> Texture.Wrap.MIRROR;
            case "clamp", "none" -> Texture.Wrap.CLAMP;
            default -> Texture.Wrap.REPEAT;
        };
    }

    /** A mesh whose triangles share their vertices. */
    private Mesh joined(int[] vertices) {
        int[] used = IndexLists.renumber(vertices);
        return positioned(used).indices(vertices).build().mesh();
    }

    private MeshSource.Builder positioned(int[] vertices) {
        double[] positions = new double[3 * vertices.length];
        for (int i = 0; i < vertices.length; i++) {
            shape.vertices().getElements(3 * vertices[i], positions, 3 * i, 3);
        }
        return MeshSource.builder().positions(positions).flat(true);
    }

    private int[] corners(IntList starts, int offset) {
        return IntStream.range(0, 3 * starts.size())
                .map(i -> shape.triangles().getInt(starts.getInt(i / 3) + offset + i % 3))
                .toArray();
    }
}
