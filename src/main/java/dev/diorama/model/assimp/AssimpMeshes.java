package dev.diorama.model.assimp;

import dev.diorama.geometry.math.Pose;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Edition;
import dev.diorama.model.Srgb;
import dev.diorama.model.assimp.jni.AssimpScene;
import dev.diorama.model.convert.Influences;
import dev.diorama.model.gltf.data.GlbBuilder;
import dev.diorama.model.gltf.data.GlbBuilder.Use;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIAnimMesh;
import org.lwjgl.assimp.AIBone;
import org.lwjgl.assimp.AIColor4D;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIVector3D;
import org.lwjgl.assimp.AIVertexWeight;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;
import tools.jackson.databind.node.ObjectNode;

/** Writes the meshes of Assimp's nodes as glTF: those of one node become one mesh, with one skin. */
final class AssimpMeshes {
    /** A node that moves vertices, and the matrix from the mesh's space to its own. */
    private record Joint(int node, Pose.Affine inverseBind) {}

    private final List<AIMesh> meshes;
    private final AssimpMaterials materials;
    private final Map<String, Integer> nodes;
    private final GlbBuilder glb;
    private final Edition edition;
    private final Warnings warnings;

    /** The fields that a node with these meshes gets. */
    private final Map<IntBuffer, ObjectNode> written = new HashMap<>();

    AssimpMeshes(
            AIScene scene,
            Edition edition,
            AssimpMaterials materials,
            Map<String, Integer> nodes,
            GlbBuilder glb,
            Warnings warnings) {
        this.edition = edition;
        this.warnings = warnings;
        meshes = AssimpScene.list(scene.mMeshes(), AIMesh::create);
        this.materials = materials;
        this.nodes = nodes;
        this.glb = glb;
    }

    void attach(AINode source, int index, ObjectNode node) {
        if (source.mMeshes() != null) {
            node.setAll(written.computeIfAbsent(source.mMeshes(), any -> write(of(source), index)));
        }
    }

    List<AIMesh> of(AINode node) {
        IntBuffer indices = node.mMeshes();
        return indices == null
                ? List.of()
                : IntStream.range(0, indices.limit())
                        .mapToObj(i -> meshes.get(indices.get(i)))
                        .toList();
    }

    private ObjectNode write(List<AIMesh> parts, int node) {
        ObjectNode mesh = GlbBuilder.object();
        Map<Joint, Integer> joints = new LinkedHashMap<>();
        Joint unweighted = edition != Edition.FIRST && parts.stream().anyMatch(part -> part.mNumBones() > 0)
                ? new Joint(node, Pose.Affine.of(new Matrix4d()))
                : null;
        for (AIMesh part : parts) {
            ObjectNode primitive = primitive(part);
            if (part.mNumBones() > 0 || unweighted != null) {
                addInfluences(part, joints, unweighted, primitive.withObjectProperty("attributes"));
            }
            mesh.withArrayProperty("primitives").add(primitive);
        }
        ObjectNode fields = GlbBuilder.object().put("mesh", glb.add("meshes", mesh));
        return joints.isEmpty() ? fields : fields.put("skin", skin(List.copyOf(joints.keySet())));
    }

    private ObjectNode primitive(AIMesh mesh) {
        int count = mesh.mNumVertices();
        int corners = mesh.mFaces().get(0).mNumIndices();
        int[] indices = new int[corners * mesh.mNumFaces()];
        for (int face = 0; face < mesh.mNumFaces(); face++) {
            mesh.mFaces().get(face).mIndices().get(indices, corners * face, corners);
        }
        List<Integer> uvSets = IntStream.range(0, Assimp.AI_MAX_NUMBER_OF_TEXTURECOORDS)
                .filter(set -> mesh.mTextureCoords(set) != null)
                .boxed()
                .toList();
        int material = materials.index(mesh.mMaterialIndex(), uvSets);
        ObjectNode primitive = GlbBuilder.object()
                .put("mode", corners == 3 ? 4 : corners - 1)
                .put("indices", glb.integers(Use.INDICES, 1, indices.length, count, i -> indices[i]))
                .put("material", material);
        FloatBuffer positions = floats(mesh.mVertices());
        ObjectNode attributes =
                primitive.putObject("attributes").put("POSITION", glb.floats(Use.VERTICES, 3, count, positions::get));
        if (mesh.mNormals() != null) {
            attributes.put("NORMAL", glb.floats(Use.VERTICES, 3, count, floats(mesh.mNormals())::get));
        }
        for (int set : uvSets) {
            FloatBuffer uvw = floats(mesh.mTextureCoords(set));
            attributes.put(
                    "TEXCOORD_" + set,
                    glb.floats(
                            Use.VERTICES, 2, count, i -> i % 2 == 0 ? uvw.get(i / 2 * 3) : 1 - uvw.get(i / 2 * 3 + 1)));
        }
        AIColor4D.Buffer colors = mesh.mColors(0);
        if (colors != null) {
            FloatBuffer rgba = MemoryUtil.memFloatBuffer(colors.address(), 4 * count);
            // Exporters fill a colour set that was never painted with black, which would blot out the texture.
            if (!materials.isTextured(material)
                    || IntStream.range(0, 4 * count).anyMatch(i -> i % 4 < 3 && rgba.get(i) > 0)) {
                attributes.put(
                        "COLOR_0", glb.floats(Use.VERTICES, 3, count, i -> Srgb.toLinear(rgba.get(i / 3 * 4 + i % 3))));
            }
        }
        for (AIAnimMesh shape : AssimpScene.list(mesh.mAnimMeshes(), AIAnimMesh::create)) {
            ObjectNode target = primitive.withArrayProperty("targets").addObject();
            addOffsets(target, "POSITION", shape.mVertices(), mesh.mVertices());
            addOffsets(target, "NORMAL", shape.mNormals(), mesh.mNormals());
        }
        return primitive;
    }

    private void addOffsets(
            ObjectNode target,
            String attribute,
            AIVector3D.@Nullable Buffer morphed,
            AIVector3D.@Nullable Buffer base) {
        if (morphed != null && base != null && morphed.limit() == base.limit()) {
            FloatBuffer to = floats(morphed);
            FloatBuffer from = floats(base);
            target.put(attribute, glb.floats(Use.VERTICES, 3, base.limit(), i -> to.get(i) - from.get(i)));
        }
    }

    /** @param unweighted the joint of the vertices that no bone moves, if they are to have one */
    private void addInfluences(
            AIMesh mesh, Map<Joint, Integer> joints, @Nullable Joint unweighted, ObjectNode attributes) {
        Influences influences = new Influences(mesh.mNumVertices());
        for (AIBone bone : AssimpScene.list(mesh.mBones(), AIBone::create)) {
            Integer node = nodes.get(bone.mName().dataString());
            if (bone.mNumWeights() == 0) {
                continue;
            }
            if (node == null) {
                warnings.add("The bone " + Refusal.quote(bone.mName().dataString())
                        + " is not in the scene, and moves nothing.");
                continue;
            }
            int joint = joints.computeIfAbsent(
                    new Joint(node, Pose.Affine.of(AssimpScene.matrix(bone.mOffsetMatrix()))), any -> joints.size());
            for (AIVertexWeight influence : bone.mWeights()) {
                influences.add(influence.mVertexId(), joint, influence.mWeight());
            }
        }
        if (unweighted != null && influences.giveUnweighted(joints.getOrDefault(unweighted, joints.size()))) {
            joints.putIfAbsent(unweighted, joints.size());
        }
        if (influences.lostAny()) {
            warnings.add("The skin of " + Refusal.quote(mesh.mName().dataString()) + Influences.LOST);
        }
        influences.put(attributes, mesh.mNumVertices(), vertex -> vertex, joints.size(), glb);
    }

    private int skin(List<Joint> joints) {
        return glb.skin(
                joints.stream().map(Joint::node).toList(),
                joints.stream().map(joint -> joint.inverseBind().toMatrix()).toList());
    }

    private static FloatBuffer floats(AIVector3D.@Nullable Buffer vectors) {
        Objects.requireNonNull(vectors);
        return MemoryUtil.memFloatBuffer(vectors.address(), 3 * vectors.limit());
    }
}
