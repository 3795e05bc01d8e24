package dev.diorama.model.gltf;

import dev.diorama.model.Loading;
import dev.diorama.model.gltf.data.GltfValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A glTF's named sets of materials. */
final class GltfVariants {
    static final String EXTENSION = "KHR_materials_variants";

    /** By index. One with no name goes by its index, and one with the name of another has its index added. */
    final List<String> names = new ArrayList<>();

    GltfVariants(GltfValue gltf, Loading loading) {
        Set<String> taken = new HashSet<>();
        for (GltfValue variant : gltf.extension(EXTENSION).get("variants").items()) {
            loading.reserve(100);
            String name = Objects.requireNonNullElse(variant.name(), String.valueOf(variant.index()));
            while (!taken.add(name)) {
                name += " " + variant.index();
            }
            names.add(name);
        }
    }

    /** By the name of a variant, the reference to the material that a primitive has in it. Mappings to no variant are passed over. */
    Map<String, GltfValue> materialsOf(GltfValue primitive) {
        Map<String, GltfValue> materials = new HashMap<>();
        for (GltfValue mapping : primitive.extension(EXTENSION).get("mappings").items()) {
            mapping.get("variants").items().stream()
                    .filter(variant -> variant.whole() < names.size())
                    .forEach(variant ->
                            materials.putIfAbsent(names.get((int) variant.whole()), mapping.get("material")));
        }
        return materials;
    }
}
