package dev.diorama.scene;

import static dev.diorama.scene.SceneGraph.NONE;

import java.util.function.IntConsumer;

/** A scene's boxes as one tree. A branch is a node's handle, or the complement of a child BVH's group. */
public final class Branches {
    private Branches() {}

    public static boolean isNode(int branch) {
        return branch >= 0;
    }

    public static void box(SpatialIndex index, int branch, double[] dest) {
        if (isNode(branch)) {
            index.subtreeBox(branch, dest, 0);
        } else {
            index.bvh().groupBox(~branch, dest, 0);
        }
    }

    /** Visits the branches directly below one. A child BVH's top group is none: its parent's box stands for it. */
    public static void forEachBelow(SpatialIndex index, int branch, IntConsumer visitor) {
        int group = isNode(branch) ? index.bvh().tree(branch) : ~branch;
        if (group == NONE) {
            for (int child = index.firstChild(branch); child != NONE; child = index.nextSibling(child)) {
                visitor.accept(child);
            }
            return;
        }
        boolean nodes = index.bvh().holdsNodes(group);
        for (int i = 0; i < index.bvh().memberCount(group); i++) {
            visitor.accept(nodes ? index.bvh().member(group, i) : ~index.bvh().member(group, i));
        }
    }
}
