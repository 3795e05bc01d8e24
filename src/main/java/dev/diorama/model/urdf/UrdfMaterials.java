package dev.diorama.model.urdf;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.material.image.Image;
import dev.diorama.model.Loading;
import dev.diorama.model.Srgb;
import dev.diorama.scene.component.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The colours and textures that a URDF gives its visuals. */
final class UrdfMaterials {
    /** {@code texture} is a reference to an image. */
    record Paint(@Nullable Color color, @Nullable String texture) {}

    private final Map<String, Paint> named = new HashMap<>();
    private final Map<String, String> texturePaths;
    private final PackageFiles files;
    private final Loading loading;

    /** A material that one visual defines is there for all others too. */
    UrdfMaterials(Robot robot, PackageFiles files, Loading loading) {
        this.files = files;
        this.loading = loading;
        List<Tag> materials = new ArrayList<>(robot.root().all("material"));
        robot.root().all("link").stream()
                .flatMap(link -> link.all("visual").stream())
                .forEach(visual -> materials.addAll(visual.all("material")));
        List<String> textures = new ArrayList<>();
        for (Tag material : materials) {
            Paint paint = definedBy(material);
            if (paint != null) {
                named.putIfAbsent(material.attributes().getOrDefault("name", ""), paint);
                Stream.ofNullable(paint.texture()).forEach(textures::add);
            }
        }
        texturePaths = files.locate(textures);
    }

    @Nullable
    Paint of(Tag visual) {
        Tag material = visual.first("material");
        if (material == null) {
            return null;
        }
        Paint own = definedBy(material);
        String name = material.optional("name");
        if (own != null || name == null) {
            return own;
        }
        if (!named.containsKey(name)) {
            loading.warn("The URDF does not define the material " + Refusal.quote(name) + ".");
        }
        return named.get(name);
    }

    /** A texture is read only for a mesh that has coordinates for it. */
    Part painted(Part part, Paint paint) {
        Image image = paint.texture() == null || part.geometry().mesh().uvs() == null ? null : image(paint.texture());
        if (image == null && paint.color() == null) {
            return part;
        }
        Color color = Objects.requireNonNullElse(paint.color(), Color.WHITE);
        return new Part(
                part.geometry(),
                Material.builder()
                        .doubleSided(part.material().doubleSided())
                        .color(color)
                        .alphaMode(color.alpha() < 1 ? Material.AlphaMode.BLEND : Material.AlphaMode.OPAQUE)
                        .texture(Slot.COLOR, image == null ? null : Texture.of(image))
                        .build());
    }

    private @Nullable Image image(String reference) {
        String path = texturePaths.get(reference);
        return loading.image(reference, path == null ? null : files.read(path));
    }

    private static @Nullable Paint definedBy(Tag material) {
        Tag color = material.first("color");
        Tag texture = material.first("texture");
        String reference = texture == null ? null : texture.optional("filename");
        if (color == null || color.optional("rgba") == null) {
            return reference == null ? null : new Paint(null, reference);
        }
        double[] rgba = color.numbers("rgba", 4, 3);
        double alpha = rgba.length < 4 ? 1 : Math.max(0, Math.min(rgba[3], 1));
        return new Paint(Srgb.color(rgba[0], rgba[1], rgba[2], alpha), reference);
    }
}
