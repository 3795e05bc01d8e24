package dev.diorama.model.gltf;

import dev.diorama.geometry.MeshMode;
import dev.diorama.geometry.SizedMesh;
import dev.diorama.material.Material;
import dev.diorama.model.Loading;
import dev.diorama.scene.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a glTF's meshes in two passes, so that their whole size is checked before any is decoded. */
final class GltfMeshes {
    private static final String DRACO = "KHR_draco_mesh_compression";
    private static final List<MeshMode> MODES = List.of(MeshMode.values()).subList(0, 7);
    private static final int TRIANGLES = 4;

    private record Planned(GltfValue primitive, GltfGeometry geometry, Material material) {}

    private final GltfAccessors accessors;
    private final GltfMaterials materials;
    private final Loading loading;

    GltfMeshes(GltfAccessors accessors, GltfMaterials materials, Loading loading) {
        this.accessors = accessors;
        this.materials = materials;
        this.loading = loading;
    }

    /** The parts of the given meshes, by each mesh's index. */
    Map<Integer, List<Part>> read(List<GltfValue> meshes) {
        Map<Integer, List<Planned>> plans = new LinkedHashMap<>();
        for (GltfValue mesh : meshes) {
            plans.computeIfAbsent(mesh.index(), index -> plan(mesh));
        }
        loading.reserve(plans.values().stream()
                .flatMap(List::stream)
                .map(Planned::geometry)
                .distinct()
                .mapToLong(GltfGeometry::decodedBytes)
                .sum());
        Map<GltfGeometry, SizedMesh> decoded = new HashMap<>();
        Map<Integer, List<Part>> parts = new HashMap<>();
        plans.forEach((index, plan) -> parts.put(
                index, plan.stream().map(part -> decode(part, decoded)).toList()));
        return parts;
    }

    private static Part decode(Planned part, Map<GltfGeometry, SizedMesh> decoded) {
        SizedMesh mesh = decoded.computeIfAbsent(
                part.geometry(), geometry -> SizedMesh.of(part.primitive().blamedFor(geometry::decode)));
        return new Part(mesh, part.material());
    }

    private List<Planned> plan(GltfValue mesh) {
        List<Planned> plan = new ArrayList<>();
        for (GltfValue primitive : mesh.get("primitives").items()) {
            GltfMaterials.Look look = materials.get(primitive.get("material"));
            GltfGeometry geometry = geometry(primitive, look);
            if (geometry == null || geometry.mode().usable(geometry.count()) == 0) {
                loading.warn(primitive.path() + " has nothing to draw.");
                continue;
            }
            if (geometry.mode().usable(geometry.count()) != geometry.count()) {
                loading.warn(primitive.path() + " ends with part of a line or triangle, which is left out.");
            }

            plan.add(new Planned(primitive, geometry, look.material()));
        }
        return plan;
    }

    private @Nullable GltfGeometry geometry(GltfValue primitive, GltfMaterials.Look look) {
        GltfValue attributes = primitive.get("attributes");
        if (!attributes.get("POSITION").isPresent()) {
            return null;
        }
        GltfAccessor positions = accessors.get(attributes.get("POSITION"), "VEC3");
        GltfAccessor indices = indices(primitive.get("indices"));
        if (!positions.hasData() || (indices != null && !indices.hasData())) {
            if (primitive.extension(DRACO).isPresent()) {
                throw primitive.invalid("is compressed with " + DRACO + ", which cannot be read");
            }
            return null;
        }
        for (String set : look.uvAttributes()) {
            if (!attributes.get(set).isPresent() && !look.material().textures().isEmpty()) {
                loading.warn(primitive.path() + " has no " + set + ", so its texture is left out.");
            }
        }
        return new GltfGeometry(
                mode(primitive.get("mode")),
                positions,
                indices,
                attribute(attributes.get("NORMAL"), positions, "VEC3"),
                attribute(attributes.get("COLOR_0"), positions, "VEC3", "VEC4"),
                attribute(attributes.get(look.uvAttributes().get(0)), positions, "VEC2"),
                look.uvAttributes().size() < 2
                        ? null
                        : attribute(attributes.get(look.uvAttributes().get(1)), positions, "VEC2"),
                attribute(attributes.get("TANGENT"), positions, "VEC4"),
                rig(primitive, positions));
    }

    private GltfRig rig(GltfValue primitive, GltfAccessor positions) {
        GltfValue attributes = primitive.get("attributes");
        List<GltfRig.Influences> sets = new ArrayList<>();
        while (true) {
            GltfAccessor joints = attribute(attributes.get("JOINTS_" + sets.size()), positions, "VEC4");
            GltfAccessor weights = attribute(attributes.get("WEIGHTS_" + sets.size()), positions, "VEC4");
            if (joints == null || weights == null) {
                break;
            }
            sets.add(new GltfRig.Influences(joints, weights));
        }
        return new GltfRig(
                sets,
                primitive.get("targets").items().stream()
                        .map(target -> new GltfRig.Target(
                                attribute(target.get("POSITION"), positions, "VEC3"),
                                attribute(target.get("NORMAL"), positions, "VEC3")))
                        .toList());
    }

    private static MeshMode mode(GltfValue mode) {
        if (mode.whole(TRIANGLES) >= MODES.size()) {
            throw mode.invalid("is " + mode.whole() + ", which is no primitive mode");
        }
        return MODES.get((int) mode.whole(TRIANGLES));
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

    private @Nullable GltfAccessor attribute(GltfValue reference, GltfAccessor positions, String... types) {
        if (!reference.isPresent()) {
            return null;
        }
        GltfAccessor attribute = accessors.get(reference, types);
        if (attribute.count() < positions.count()) {
            throw reference.invalid("has " + attribute.count() + " elements for " + positions.count() + " vertices");
        }
        return attribute;
    }
}
