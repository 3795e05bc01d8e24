package dev.diorama.geometry.rig;

import dev.diorama.geometry.array.ContentHash;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;

/** How a mesh deforms: morph targets first, then joints. It takes its arrays over, and trusts their lengths. */
public final class Rig {
    final int influences;
    final int[] joints;
    final float[] weights;
    private final List<MorphTarget> targets;

    /**
     * Makes a rig with joints, and perhaps targets.
     *
     * @param influences joints for each vertex: a multiple of 4
     * @param weights for each vertex, not negative and adding up to 1
     */
    public Rig(int influences, int[] joints, float[] weights, List<MorphTarget> targets) {
        this.influences = influences;
        this.joints = joints;
        this.weights = weights;
        this.targets = List.copyOf(targets);
    }

    public static Rig morphing(List<MorphTarget> targets) {
        return new Rig(0, new int[0], new float[0], targets);
    }

    /** 0 for a mesh that only morphs. */
    public int influences() {
        return influences;
    }

    /** Indices into a pose's joints. */
    public IntBuffer joints() {
        return IntBuffer.wrap(joints).asReadOnlyBuffer();
    }

    public FloatBuffer weights() {
        return FloatBuffer.wrap(weights).asReadOnlyBuffer();
    }

    public List<MorphTarget> targets() {
        return targets;
    }

    public ContentHash addTo(ContentHash hash) {
        hash.add(influences).add(joints).add(weights);
        targets.forEach(target -> hash.add(target.positions).add(target.normals));
        return hash;
    }
}
