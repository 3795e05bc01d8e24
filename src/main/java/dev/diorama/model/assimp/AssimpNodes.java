package dev.diorama.model.assimp;

import dev.diorama.geometry.math.Poses;
import dev.diorama.model.Edition;
import dev.diorama.model.assimp.jni.AssimpScene;
import dev.diorama.model.gltf.data.GlbBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix4d;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;
import tools.jackson.databind.node.ObjectNode;

/** Writes Assimp's hierarchy as glTF, depth first, with all that hangs on it. */
final class AssimpNodes {
    private final AIScene scene;
    private final Edition edition;
    private final GlbBuilder glb;
    private final Warnings warnings;

    private final List<AINode> sources = new ArrayList<>();
    private final List<ObjectNode> nodes = new ArrayList<>();
    private final Map<String, Integer> byName = new HashMap<>();

    AssimpNodes(AIScene scene, Edition edition, GlbBuilder glb, Warnings warnings) {
        this.scene = scene;
        this.edition = edition;
        this.glb = glb;
        this.warnings = warnings;
    }

    /** {@code above} goes before the root's own transform. */
    void write(Matrix4d above) {
        AINode root = Objects.requireNonNull(scene.mRootNode());
        add(root, above);
        glb.root().putArray("scenes").addObject().putArray("nodes").add(0);
        AssimpMeshes meshes =
                new AssimpMeshes(scene, edition, new AssimpMaterials(scene, glb, warnings), byName, glb, warnings);
        for (int i = 0; i < nodes.size(); i++) {
            meshes.attach(sources.get(i), i, nodes.get(i));
        }

        AssimpScene.list(scene.mAnimations(), AIAnimation::create)
                .forEach(animation -> new AssimpAnimation(animation, glb).write(byName, sources, meshes));
    }

    private int add(AINode source, Matrix4d above) {
        ObjectNode node = GlbBuilder.object().put("name", source.mName().dataString());
        int index = glb.add("nodes", node);
        sources.add(source);
        nodes.add(node);
        byName.putIfAbsent(source.mName().dataString(), index);
        // Animations replace parts of a pose, so it is taken apart even if rounding has sheared it a little.
        GlbBuilder.putPose(
                node, AssimpScene.matrix(source.mTransformation()).mulLocal(above), 100 * Poses.FLOAT_TOLERANCE);
        for (AINode child : AssimpScene.list(source.mChildren(), AINode::create)) {
            node.withArrayProperty("children").add(add(child, new Matrix4d()));
        }
        return index;
    }
}
