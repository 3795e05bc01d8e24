package dev.diorama.model.assimp;

import dev.diorama.animation.Curve;
import dev.diorama.model.assimp.jni.AssimpScene;
import dev.diorama.model.gltf.data.GlbBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIMeshMorphAnim;
import org.lwjgl.assimp.AIMeshMorphKey;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AINodeAnim;
import org.lwjgl.assimp.AIQuatKey;
import org.lwjgl.assimp.AIVectorKey;
import tools.jackson.databind.node.ObjectNode;

/** Writes one of Assimp's animations as glTF. */
final class AssimpAnimation {
    private static final double USUAL_TICKS_PER_SECOND = 25;

    private final AIAnimation source;
    private final GlbBuilder glb;
    private final ObjectNode animation;

    AssimpAnimation(AIAnimation source, GlbBuilder glb) {
        this.source = source;
        this.glb = glb;
        animation = GlbBuilder.object().put("name", source.mName().dataString());
    }

    void write(Map<String, Integer> byName, List<AINode> nodes, AssimpMeshes meshes) {
        for (AINodeAnim channel : AssimpScene.list(source.mChannels(), AINodeAnim::create)) {
            Integer node = byName.get(channel.mNodeName().dataString());
            if (node != null) {
                addVectors(node, Curve.Path.POSITION, channel.mPositionKeys());
                addRotations(node, channel.mRotationKeys());
                addVectors(node, Curve.Path.SCALE, channel.mScalingKeys());
            }
        }
        for (AIMeshMorphAnim channel : AssimpScene.list(source.mMorphMeshChannels(), AIMeshMorphAnim::create)) {
            // FBX's channels end in the number of the node's mesh, and repeat for each.
            Integer node = byName.get(channel.mName().dataString().replaceFirst("\\*0$", ""));
            int targets = node == null
                    ? 0
                    : meshes.of(nodes.get(node)).stream()
                            .mapToInt(AIMesh::mNumAnimMeshes)
                            .max()
                            .orElse(0);
            if (node != null && targets > 0 && channel.mNumKeys() > 0) {
                addWeights(node, targets, channel.mKeys());
            }
        }
        if (animation.has("channels")) {
            glb.add("animations", animation);
        }
    }

    private void addVectors(int node, Curve.Path path, AIVectorKey.@Nullable Buffer keys) {
        if (keys != null) {
            add(
                    node,
                    path,
                    keys.stream().mapToDouble(AIVectorKey::mTime),
                    keys.stream().map(AIVectorKey::mValue).flatMapToDouble(v -> DoubleStream.of(v.x(), v.y(), v.z())));
        }
    }

    private void addRotations(int node, AIQuatKey.@Nullable Buffer keys) {
        if (keys != null) {
            add(
                    node,
                    Curve.Path.ROTATION,
                    keys.stream().mapToDouble(AIQuatKey::mTime),
                    keys.stream()
                            .map(AIQuatKey::mValue)
                            .flatMapToDouble(q -> DoubleStream.of(q.x(), q.y(), q.z(), q.w())));
        }
    }

    private void addWeights(int node, int targets, AIMeshMorphKey.Buffer keys) {
        add(
                node,
                Curve.Path.WEIGHTS,
                keys.stream().mapToDouble(AIMeshMorphKey::mTime),
                keys.stream().flatMapToDouble(key -> {
                    double[] weights = new double[targets];
                    for (int i = 0; i < key.mNumValuesAndWeights(); i++) {
                        if (Integer.compareUnsigned(key.mValues().get(i), targets) < 0) {
                            weights[key.mValues().get(i)] = key.mWeights().get(i);
                        }
                    }
                    return DoubleStream.of(weights);
                }));
    }

    private void add(int node, Curve.Path path, DoubleStream ticks, DoubleStream values) {
        double rate = source.mTicksPerSecond() > 0 ? source.mTicksPerSecond() : USUAL_TICKS_PER_SECOND;
        double[] times = ticks.map(tick -> tick / rate).toArray();
        if (times.length > 0) {
            glb.channel(animation, node, new Curve(path, Curve.Interpolation.LINEAR, times, values.toArray()));
        }
    }
}
