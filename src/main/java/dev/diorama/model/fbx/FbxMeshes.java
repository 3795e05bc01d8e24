package dev.diorama.model.fbx;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.fbx.file.FbxFile;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.fbx.motion.FbxValues;
import dev.diorama.model.gltf.data.GlbBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Gives nodes their meshes, with skins and morph targets. Nodes that show a geometry alike share one mesh. */
final class FbxMeshes {
    /** @param skinned the node, if the mesh has a skin, whose joints then include it */
    private record Key(
            FbxObject geometry,
            Matrix4d toNode,
            List<FbxObject> materials,
            @Nullable FbxNode skinned) {}

    private final FbxFile file;
    private final FbxHierarchy hierarchy;
    private final FbxMaterials materials;
    private final GlbBuilder glb;
    private final Loading loading;
    private final Map<FbxObject, FbxGeometry> geometries = new HashMap<>();
    private final Map<FbxObject, FbxMorphs> morphs = new HashMap<>();
    private final Map<FbxNode, FbxMorphs> morphed = new LinkedHashMap<>();

    /** The fields that a node with this mesh gets. */
    private final Map<Key, ObjectNode> written = new HashMap<>();

    FbxMeshes(FbxFile file, FbxHierarchy hierarchy, GlbBuilder glb, Loading loading) {
        this.file = file;
        this.hierarchy = hierarchy;
        materials = new FbxMaterials(file, glb, loading);
        this.glb = glb;
        this.loading = loading;
    }

    /** Of the nodes attached so far, those with morph targets. */
    Map<FbxNode, FbxMorphs> morphed() {
        return morphed;
    }

    void attach(FbxNode node, ObjectNode target) {
        FbxObject source = source(node.model);
        if (source == null) {
            return;
        }
        FbxGeometry geometry = geometries.computeIfAbsent(source, any -> {
            warnOfOmissions(source, node.model);
            return new FbxGeometry(source, node.model, loading);
        });
        if (geometry.pieces().isEmpty()) {
            return;
        }
        FbxMorphs shapes = morphs.computeIfAbsent(source, any -> new FbxMorphs(source, file.isFromBlender(), loading));
        List<FbxObject> skins = source.sources("Deformer", "Skin");
        if (!skins.isEmpty() && file.isFromMaya() && !FbxSkin.restsAsBound(skins.get(0), node)) {
            loading.warn("The skinned node " + node.model.quoted()
                    + " was moved after it was bound. It follows its joints alone, where Maya moves it by both.");
        }
        Key key = new Key(source, node.fromGeometry(), node.model.sources("Material"), skins.isEmpty() ? null : node);
        target.setAll(written.computeIfAbsent(key, any -> {
            FbxSkin skin = skins.isEmpty()
                    ? null
                    : new FbxSkin(skins.get(0), node, geometry.positions.length / 3, hierarchy, loading);
            return write(key, geometry, shapes, skin, node.model);
        }));
        if (!shapes.shapes().isEmpty()) {
            morphed.put(node, shapes);
        }
    }

    private @Nullable FbxObject source(FbxObject model) {
        FbxObject drawn = null;
        for (FbxObject geometry : model.sources("Geometry")) {
            if (!List.of("Mesh", "Line").contains(geometry.subtype())) {
                loading.warn("The " + Refusal.quote(geometry.subtype()) + " geometry of " + model.quoted()
                        + " is left out. Convert it to polygons.");
            } else if (drawn == null) {
                drawn = geometry;
            } else if (!drawn.equals(geometry)) {
                loading.warn("The node " + model.quoted() + " has several meshes; only the first is shown.");
            }
        }
        return drawn;
    }

    private ObjectNode write(Key key, FbxGeometry geometry, FbxMorphs shapes, @Nullable FbxSkin skin, FbxObject model) {
        ObjectNode mesh = GlbBuilder.object();
        FbxMesh writer = new FbxMesh(geometry, key.toNode(), shapes.shapes(), glb, loading);
        for (FbxGeometry.Piece piece : geometry.pieces()) {
            int slot = piece.kind.material();
            FbxObject source = key.materials().isEmpty()
                    ? null
                    : key.materials().get(slot >= 0 && slot < key.materials().size() ? slot : 0);
            FbxMaterials.Written material = materials.get(source, geometry.uvNames, geometry.colors != null);
            ObjectNode primitive = writer.primitive(piece, material.textured()).put("material", material.index());
            if (skin != null) {
                skin.putAttributes(primitive.withObjectProperty("attributes"), piece.points, glb);
            }
            mesh.withArrayProperty("primitives").add(primitive);
        }
        if (geometry.lacksValues()) {
            loading.warn("The mesh of " + model.quoted()
                    + " has too few normals, colours or texture coordinates for its corners.");
        }
        if (!shapes.shapes().isEmpty()) {
            GlbBuilder.putNumbers(mesh, "weights", shapes.weights(FbxValues.REST));
        }
        ObjectNode fields = GlbBuilder.object().put("mesh", glb.add("meshes", mesh));
        return skin == null ? fields : fields.put("skin", skin.write(glb));
    }

    private void warnOfOmissions(FbxObject geometry, FbxObject model) {
        String subject = "The mesh of " + model.quoted();
        if (geometry.sources("Deformer", "Skin").size() > 1) {
            loading.warn(subject + " has several skins; only the first moves it.");
        }
        if (!geometry.sources("Deformer", "VertexCacheDeformer").isEmpty()) {
            loading.warn(subject + " is moved by a vertex cache, which is left out.");
        }
        if (geometry.get("Smoothness").whole(0, 0) > 0
                && geometry.get("PreviewDivisionLevels").whole(0, 0) > 0) {
            loading.warn(subject + " is a subdivision surface, and is shown as its control mesh.");
        }
        if (hasAny(geometry, "LayerElementHole", "Holes")) {
            loading.warn(subject + " has faces that are marked as holes, which are drawn. Triangulate it on export.");
        }
        if (!geometry.get("LayerElementNormal").isPresent() && hasAny(geometry, "LayerElementSmoothing", "Smoothing")) {
            loading.warn(subject + " has smoothing groups but no normals, and is shaded flat.");
        }
    }

    private static boolean hasAny(FbxObject geometry, String element, String array) {
        return Arrays.stream(geometry.get(element).get(array).numbers()).anyMatch(flag -> flag != 0);
    }
}
