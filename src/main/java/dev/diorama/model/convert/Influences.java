package dev.diorama.model.convert;

import dev.diorama.model.gltf.data.GlbBuilder;
import dev.diorama.model.gltf.data.GlbBuilder.Use;
import java.util.function.IntUnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/** Gathers the weights that bones give vertices into glTF's sets of four. Each vertex keeps its heaviest. */
public final class Influences {
    private static final int SET_WIDTH = 4;
    private static final int MOST = 8;
    private static final float NEGLIGIBLE = 0.01f;

    public static final int BYTES_PER_VERTEX = MOST * (Integer.BYTES + Float.BYTES);

    /** Ends a warning about a skin. */
    public static final String LOST = " has vertices with more than " + MOST + " joints; the lightest are left out.";

    private final int[] joints;
    private final float[] weights;
    private int used;
    private boolean lostAny;

    public Influences(int vertices) {
        joints = new int[MOST * vertices];
        weights = new float[joints.length];
    }

    public void add(int vertex, int joint, float weight) {
        int first = MOST * vertex;
        int lightest = first;
        for (int slot = first; slot < first + MOST; slot++) {
            lightest = weights[slot] < weights[lightest] ? slot : lightest;
        }
        lostAny |= Math.min(weight, weights[lightest]) > NEGLIGIBLE;
        if (weight > weights[lightest]) {
            joints[lightest] = joint;
            weights[lightest] = weight;
            used = Math.max(used, lightest - first + 1);
        }
    }

    /** Binds each vertex that has no weight to {@code joint}, and says whether there was any. */
    public boolean giveUnweighted(int joint) {
        boolean any = false;
        for (int vertex = 0; vertex < weights.length / MOST; vertex++) {
            if (weights[MOST * vertex] == 0) {
                add(vertex, joint, 1);
                any = true;
            }
        }
        return any;
    }

    public boolean lostAny() {
        return lostAny;
    }

    /**
     * Writes the joints and weights of a primitive.
     *
     * @param vertexOf for each of the primitive's {@code count} vertices, the one here whose weights it has
     */
    public void put(ObjectNode attributes, int count, IntUnaryOperator vertexOf, int jointCount, GlbBuilder glb) {
        for (int set = 0; set * SET_WIDTH < used; set++) {
            int offset = set * SET_WIDTH;
            IntUnaryOperator slot = i -> vertexOf.applyAsInt(i / SET_WIDTH) * MOST + offset + i % SET_WIDTH;
            attributes.put(
                    "JOINTS_" + set,
                    glb.integers(Use.VERTICES, SET_WIDTH, count, jointCount, i -> joints[slot.applyAsInt(i)]));
            attributes.put(
                    "WEIGHTS_" + set, glb.floats(Use.VERTICES, SET_WIDTH, count, i -> weights[slot.applyAsInt(i)]));
        }
    }
}
