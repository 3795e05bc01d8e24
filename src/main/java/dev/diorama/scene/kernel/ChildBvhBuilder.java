package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.BvhGroups.WIDTH;

import dev.diorama.geometry.math.Boxes;
import java.util.SplittableRandom;

/** Builds the tree over one parent's children from the top, halving them along their longest spread again and again. */
final class ChildBvhBuilder {
    private final BvhGroups groups;
    private final int[] children;
    /** Three numbers for each of {@link #children}, and moved along with them. */
    private final double[] centers;
    /** Seeded, so that the same scene always gets the same tree. */
    private final SplittableRandom pivots = new SplittableRandom(1);

    private int size;

    ChildBvhBuilder(NodeTable nodes, BvhGroups groups, int owner) {
        this.groups = groups;
        children = new int[nodes.childCount(owner)];
        centers = new double[children.length * 3];
        nodes.forEachChild(owner, child -> addIfItHasABox(child, nodes.boxes));
    }

    private void addIfItHasABox(int child, double[] boxes) {
        int at = child * Boxes.STRIDE;
        if (!Boxes.isEmpty(boxes, at)) {
            for (int axis = 0; axis < 3; axis++) {
                centers[size * 3 + axis] = boxes[at + axis] + boxes[at + axis + 3];
            }
            children[size++] = child;
        }
    }

    /** How many children have a box. */
    int size() {
        return size;
    }

    /** Returns the top group. */
    int build() {
        int height = 0;
        while (childrenPerMember(height) * WIDTH < size) {
            height++;
        }
        return group(0, size, height);
    }

    private static long childrenPerMember(int height) {
        return 1L << (3 * height);
    }

    private int group(int from, int to, int height) {
        int group = groups.allocate(height);
        if (height == 0) {
            for (int i = from; i < to; i++) {
                groups.add(group, children[i]);
            }
        } else {
            addMembers(group, from, to);
        }
        groups.settle(group);
        return group;
    }

    private void addMembers(int group, int from, int to) {
        int share = (int) childrenPerMember(groups.height(group));
        int members = (to - from + share - 1) / share;
        if (members == 1) {
            groups.add(group, group(from, to, groups.height(group) - 1));
            return;
        }
        int cut = from + members / 2 * share;
        select(from, to - 1, cut, longestAxis(from, to));
        addMembers(group, from, cut);
        addMembers(group, cut, to);
    }

    private int longestAxis(int from, int to) {
        double[] box = Boxes.newEmpty();
        for (int i = from; i < to; i++) {
            Boxes.includePoint(box, 0, centers[i * 3], centers[i * 3 + 1], centers[i * 3 + 2]);
        }
        int longest = 0;
        for (int axis = 1; axis < 3; axis++) {
            if (box[axis + 3] - box[axis] > box[longest + 3] - box[longest]) {
                longest = axis;
            }
        }
        return longest;
    }

    /** Quickselect: afterwards nothing before {@code cut} lies beyond anything after it. */
    private void select(int first, int last, int cut, int axis) {
        int low = first;
        int high = last;
        while (low < high) {
            double pivot = centers[pivots.nextInt(low, high + 1) * 3 + axis];
            int i = low;
            int j = high;
            while (i <= j) {
                while (centers[i * 3 + axis] < pivot) {
                    i++;
                }
                while (centers[j * 3 + axis] > pivot) {
                    j--;
                }
                if (i <= j) {
                    swap(i++, j--);
                }
            }
            if (j < cut) {
                low = i;
            }
            if (cut < i) {
                high = j;
            }
        }
    }

    private void swap(int a, int b) {
        int child = children[a];
        children[a] = children[b];
        children[b] = child;
        for (int axis = 0; axis < 3; axis++) {
            double center = centers[a * 3 + axis];
            centers[a * 3 + axis] = centers[b * 3 + axis];
            centers[b * 3 + axis] = center;
        }
    }
}
