package dev.diorama.model.gltf;

import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.material.Material;
import dev.diorama.model.Loading;
import dev.diorama.model.gltf.data.GltfAccessor;
import dev.diorama.model.gltf.data.GltfAccessors;
import dev.diorama.model.gltf.data.GltfDraco;
import dev.diorama.model.gltf.data.GltfValue;
import dev.diorama.scene.component.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a glTF's meshes in two passes, so that their whole size is checked before any is decoded. */
final class GltfMeshes {
    private static final long BYTES_PER_PART = 32;

    /** A mesh's parts, and by their names those of the variants in which it has others. */
    record Parts(List<Part> usual, Map<String, List<Part>> variants) {
        static final Parts NONE = new Parts(List.of(), Map.of());
    }

    private record Planned(
            GltfValue primitive, GltfGeometry geometry, Material material, Map<String, Planned> variants) {}

    private final GltfAccessors accessors;
    private final GltfDraco draco;
    private final GltfMaterials materials;
    private final GltfVariants variants;
    private final Loading loading;

    GltfMeshes(
            GltfAccessors accessors, GltfDraco draco, GltfMaterials materials, GltfVariants variants, Loading loading) {
        this.variants = variants;
        this.draco = draco;
        this.accessors = accessors;
        this.materials = materials;
        this.loading = loading;
    }

    /** The parts of the given meshes, by each mesh's index. */
    Map<Integer, Parts> read(List<GltfValue> meshes) {
        Map<Integer, List<Planned>> plans = new LinkedHashMap<>();
        for (GltfValue mesh : meshes) {
            plans.computeIfAbsent(mesh.index(), index -> plan(mesh));
        }
        loading.reserve(plans.values().stream()
                .flatMap(List::stream)
                .flatMap(part -> Stream.concat(Stream.of(part), part.variants().values().stream()))
                .map(Planned::geometry)
                .distinct()
                .mapToLong(GltfGeometry::decodedBytes)
                .sum());
        Map<GltfGeometry, SizedMesh> decoded = new HashMap<>();
        Map<Integer, Parts> parts = new HashMap<>();
        plans.forEach((index, plan) -> parts.put(index, parts(plan, decoded)));
        return parts;
    }

    private Parts parts(List<Planned> plan, Map<GltfGeometry, SizedMesh> decoded) {
        Map<String, List<Part>> byVariant = new HashMap<>();
        plan.stream()
                .flatMap(part -> part.variants().keySet().stream())
                .distinct()
                .forEach(name -> {
                    loading.reserve(BYTES_PER_PART * plan.size());
                    byVariant.put(
                            name,
                            plan.stream()
                                    .map(part -> decode(part.variants().getOrDefault(name, part), decoded))
                                    .toList());
                });
        return new Parts(plan.stream().map(part -> decode(part, decoded)).toList(), Map.copyOf(byVariant));
    }

    private static Part decode(Planned part, Map<GltfGeometry, SizedMesh> decoded) {
        SizedMesh mesh = decoded.computeIfAbsent(
                part.geometry(), geometry -> SizedMesh.of(part.primitive().blamedFor(geometry::decode)));
        return new Part(mesh, part.material());
    }

    private List<Planned> plan(GltfValue mesh) {
        List<Planned> plan = new ArrayList<>();
        for (GltfValue primitive : mesh.get("primitives").items()) {
            GltfMaterials.Binding binding = materials.get(primitive.get("material"));
            GltfGeometry geometry = geometry(primitive, binding);
            if (geometry == null || geometry.mode().usable(geometry.count()) == 0) {
                loading.warn(primitive.path() + " has nothing to draw.");
                continue;
            }
            if (geometry.mode().usable(geometry.count()) != geometry.count()) {
                loading.warn(primitive.path() + " ends with part of a line or triangle, which is left out.");
            }

            Map<String, Planned> others = new HashMap<>();
            variants.materialsOf(primitive).forEach((name, reference) -> {
                GltfMaterials.Binding other = materials.get(reference);
                GltfGeometry mapped = other.uvAttributes().equals(binding.uvAttributes())
                        ? geometry
                        : Objects.requireNonNull(geometry(primitive, other));
                others.put(name, new Planned(primitive, mapped, other.material(), Map.of()));
            });
            plan.add(new Planned(primitive, geometry, binding.material(), others));
        }
        return plan;
    }

    private @Nullable GltfGeometry geometry(GltfValue primitive, GltfMaterials.Binding binding) {
        GltfValue attributes = primitive.get("attributes");
        if (!attributes.get("POSITION").isPresent()) {
            return null;
        }
        GltfAccessor positions = accessors.get(attributes.get("POSITION"), "VEC3");
        GltfAccessor indices = indices(primitive.get("indices"));
        MeshMode mode = mode(primitive.get("mode"));
        Map<String, GltfAccessor> expanded = Map.of();
        // A file may hold the plain data too, for readers without Draco.
        if (!positions.hasData() && primitive.extension(GltfDraco.EXTENSION).isPresent()) {
            GltfDraco.Expanded all = draco.expand(primitive);
            expanded = all.attributes();
            positions = Objects.requireNonNull(expanded.get("POSITION"));
            indices = all.indices();
            mode = MeshMode.TRIANGLES;
        }
        if (!positions.hasData() || (indices != null && !indices.hasData())) {
            return null;
        }
        for (String set : binding.uvAttributes()) {
            if (!attributes.get(set).isPresent()
                    && !binding.material().textures().isEmpty()) {
                loading.warn(primitive.path() + " has no " + set + ", so its texture is left out.");
            }
        }
        Attributes of = new Attributes(attributes, expanded, positions);
        return new GltfGeometry(
                mode,
                positions,
                indices,
                of.get("NORMAL", "VEC3"),
                of.get("COLOR_0", "VEC3", "VEC4"),
                of.get(binding.uvAttributes().get(0), "VEC2"),
                binding.uvAttributes().size() < 2
                        ? null
                        : of.get(binding.uvAttributes().get(1), "VEC2"),
                of.get("TANGENT", "VEC4"),
                rig(primitive, of));
    }

    private GltfRig rig(GltfValue primitive, Attributes of) {
        List<GltfRig.Influences> sets = new ArrayList<>();
        while (true) {
            GltfAccessor joints = of.get("JOINTS_" + sets.size(), "VEC4");
            GltfAccessor weights = of.get("WEIGHTS_" + sets.size(), "VEC4");
            if (joints == null || weights == null) {
                break;
            }
            sets.add(new GltfRig.Influences(joints, weights));
        }
        return new GltfRig(
                sets,
                primitive.get("targets").items().stream()
                        .map(target -> new Attributes(target, Map.of(), of.positions))
                        .map(target -> new GltfRig.Target(target.get("POSITION", "VEC3"), target.get("NORMAL", "VEC3")))
                        .toList());
    }

    private static MeshMode mode(GltfValue mode) {
        if (!mode.isPresent()) {
            return MeshMode.TRIANGLES;
        }
        if (mode.whole() >= GltfCodes.MODES.size()) {
            throw mode.invalid("is " + mode.whole() + ", which is no primitive mode");
        }
        return GltfCodes.MODES.get((int) mode.whole());
    }

    private @Nullable GltfAccessor indices(GltfValue reference) {
        if (!reference.isPresent()) {
            return null;
        }
        GltfAccessor indices = accessors.get(reference, "SCALAR");
        if (!indices.holdsIntegers()) {
            throw reference.invalid("names an accessor that does not hold integers");
        }
        return indices;
    }

    /** The attributes of a primitive or a morph target, some of which Draco may have supplied. */
    private final class Attributes {
        private final GltfValue references;
        private final Map<String, GltfAccessor> expanded;
        private final GltfAccessor positions;

        Attributes(GltfValue references, Map<String, GltfAccessor> expanded, GltfAccessor positions) {
            this.references = references;
            this.expanded = expanded;
            this.positions = positions;
        }

        @Nullable
        GltfAccessor get(String name, String... types) {
            GltfValue reference = references.get(name);
            if (!reference.isPresent()) {
                return null;
            }
            GltfAccessor attribute = expanded.getOrDefault(name, accessors.get(reference, types));
            if (attribute.count() < positions.count()) {
                throw reference.invalid(
                        "has " + attribute.count() + " elements for " + positions.count() + " vertices");
            }
            return attribute;
        }
    }
}
