package dev.diorama.model.fbx;

import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.SideFiles;
import dev.diorama.model.convert.Optics;
import dev.diorama.model.fbx.file.FbxFile;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.fbx.motion.Effort;
import dev.diorama.model.gltf.GltfReader;
import dev.diorama.model.gltf.data.GlbBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import tools.jackson.databind.node.ObjectNode;

/** Reads an FBX as a root, which makes its lengths metres, and one node for each of its models. */
final class FbxReader {
    private final FbxFile file;
    private final Loading loading;
    private final GlbBuilder glb = new GlbBuilder();
    private final List<ObjectNode> nodes = new ArrayList<>();
    private final Map<FbxNode, Integer> outerNodes = new HashMap<>();

    private FbxReader(FbxFile file, Loading loading) {
        this.file = file;
        this.loading = loading;
    }

    static Model read(byte[] bytes, ModelFormat format, SideFiles files, Loading loading) {
        FbxReader reader = new FbxReader(new FbxFile(bytes, loading), loading);
        Vector3d up = reader.axis("UpAxis", 1);
        return GltfReader.read(
                reader.toGlb(up, new Effort(bytes.length)), format, up.z == 1 ? UpAxis.Z : UpAxis.Y, files, loading);
    }

    private byte[] toGlb(Vector3d up, Effort effort) {
        FbxHierarchy hierarchy = new FbxHierarchy(file, loading);
        FbxOptics optics = new FbxOptics(file, hierarchy, new Optics(glb), loading);
        optics.aim(up);
        FbxAnimations animations = new FbxAnimations(file, hierarchy, effort, loading);
        FbxMeshes meshes = new FbxMeshes(file, hierarchy, glb, loading);
        GlbBuilder.putPose(add("RootNode"), toMetres(up), Poses.FLOAT_TOLERANCE);
        glb.root().putArray("scenes").addObject().putArray("nodes").add(0);
        hierarchy.nodes().forEach(node -> add(node.model.name()));
        for (FbxNode node : hierarchy.nodes()) {
            ObjectNode written = nodes.get(node.index);
            place(node, animations);
            if (hierarchy.isHidden(node)) {
                glb.extension(written, "KHR_node_visibility").put("visible", false);
            }
            FbxUserProperties.put(node.model, written);
            meshes.attach(node, written);
            optics.attach(node, written, animations);
        }
        animations.write(glb, outerNodes, meshes.morphed());
        for (FbxObject constraint : file.objects("Constraint")) {
            loading.warn(
                    "The constraint " + constraint.quoted() + " is ignored. Bake it into the animation on export.");
        }
        if (!file.objects("Audio").isEmpty()) {
            loading.warn("Audio is left out.");
        }
        return glb.bytes();
    }

    private ObjectNode add(String name) {
        ObjectNode node = GlbBuilder.object().put("name", name);
        glb.add("nodes", node);
        nodes.add(node);
        return node;
    }

    private void place(FbxNode node, FbxAnimations animations) {
        FbxPose pose = node.restPose();
        ObjectNode parent = nodes.get(node.parent == null ? 0 : node.parent.index);
        ObjectNode written = nodes.get(node.index);
        if (animations.needsTwoNodes(node)) {
            outerNodes.put(node, nodes.size());
            parent.withArrayProperty("children").add(nodes.size());
            parent = add(node.model.name() + " (parent's scale undone)");
            GlbBuilder.putPose(parent, pose.outer());
            GlbBuilder.putPose(written, pose.inner());
        } else if (pose.joins()) {
            GlbBuilder.putPose(written, pose.joined());
        } else {
            GlbBuilder.putPose(written, pose.matrix(), Poses.FLOAT_TOLERANCE);
        }
        parent.withArrayProperty("children").add(node.index);
    }

    /** The axes stay the file's if it has Y or Z up, and else are turned to Y up. A left-handed file is mirrored. */
    private Matrix4d toMetres(Vector3d up) {
        Matrix4d matrix = new Matrix4d().scale(file.metresPerUnit());
        if (up.y != 1 && up.z != 1) {
            matrix.rotate(new Quaterniond().rotationTo(up, new Vector3d(0, 1, 0)));
        }
        Vector3d right = axis("CoordAxis", 0);
        if (right.dot(new Vector3d(up).cross(axis("FrontAxis", 2))) < 0) {
            matrix.scale(new Vector3d(1).sub(right.absolute().mul(2)));
        }
        return matrix;
    }

    private Vector3d axis(String setting, int absent) {
        int index = (int) file.settings().number(setting, absent);
        return new Vector3d()
                .setComponent(
                        index >= 0 && index < 3 ? index : absent,
                        file.settings().number(setting + "Sign", 1) < 0 ? -1 : 1);
    }
}
