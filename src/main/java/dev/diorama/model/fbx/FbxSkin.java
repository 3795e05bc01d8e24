package dev.diorama.model.fbx;

import dev.diorama.guard.Limits;
import dev.diorama.model.Loading;
import dev.diorama.model.convert.Influences;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.gltf.data.GlbBuilder;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import tools.jackson.databind.node.ObjectNode;

/** The joints that move the control points of one node's geometry. A point that none of them moves follows that node. */
final class FbxSkin {
    private final List<Integer> joints = new ArrayList<>();
    private final List<Matrix4d> inverseBinds = new ArrayList<>();
    private final Influences influences;

    FbxSkin(FbxObject skin, FbxNode node, int points, FbxHierarchy hierarchy, Loading loading) {
        loading.reserve((long) Influences.BYTES_PER_VERTEX * points);
        influences = new Influences(points);
        String subject = "The skin of " + node.model.quoted();
        for (FbxObject cluster : skin.sources("Deformer", "Cluster")) {
            double[] indices = cluster.get("Indexes").numbers();
            double[] weights = cluster.get("Weights").numbers();
            double[] meshToBone = cluster.get("Transform").numbers();
            FbxNode bone = cluster.sources("Model").stream()
                    .findFirst()
                    .map(hierarchy::node)
                    .orElse(null);
            loading.count(200 + 8L * indices.length);
            if (indices.length == 0) {
                continue;
            }
            if (bone == null || meshToBone.length != 16 || weights.length != indices.length) {
                loading.warn(subject + " has weights without a bone or a bind pose, which are left out.");
                continue;
            }
            if (cluster.get("Mode").text(0).equals("Additive")) {
                loading.warn(subject + " has additive weights, which are taken as shares of 1.");
            }
            for (int i = 0; i < indices.length; i++) {
                if (indices[i] >= 0 && indices[i] < points && Limits.isUsable(weights[i])) {
                    influences.add((int) indices[i], joints.size(), (float) weights[i]);
                }
            }
            joints.add(bone.index);
            inverseBinds.add(bone.toModel()
                    .invertAffine()
                    .mul(new Matrix4d().set(meshToBone))
                    .mul(node.toModel()));
        }
        if (influences.giveUnweighted(joints.size())) {
            joints.add(node.index);
            inverseBinds.add(new Matrix4d());
        }
        if (influences.lostAny()) {
            loading.warn(subject + Influences.LOST);
        }
        if (List.of("DualQuaternion", "Blend").contains(skin.get("SkinningType").text(0))) {
            loading.warn(subject + " uses dual quaternions, and is blended linearly instead.");
        }
    }

    /** Whether the node is at rest where it was when it was bound. */
    static boolean restsAsBound(FbxObject skin, FbxNode node) {
        for (FbxObject cluster : skin.sources("Deformer", "Cluster")) {
            double[] meshToBone = cluster.get("Transform").numbers();
            double[] boneToWorld = cluster.get("TransformLink").numbers();
            if (meshToBone.length == 16 && boneToWorld.length == 16) {
                Matrix4d bound = new Matrix4d()
                        .set(boneToWorld)
                        .mul(new Matrix4d().set(meshToBone))
                        .mul(node.toModel());
                return bound.equals(
                        node.restWorld(),
                        1e-3 * (1 + bound.getTranslation(new Vector3d()).length()));
            }
        }
        return true;
    }

    /** @param points the control point of each vertex of a primitive */
    void putAttributes(ObjectNode attributes, IntList points, GlbBuilder glb) {
        influences.put(attributes, points.size(), points::getInt, joints.size(), glb);
    }

    int write(GlbBuilder glb) {
        return glb.skin(joints, inverseBinds);
    }
}
