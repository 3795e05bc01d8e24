package dev.diorama.scene.kernel;

import static dev.diorama.geometry.math.Boxes.STRIDE;
import static dev.diorama.scene.kernel.BvhGroups.WIDTH;
import static dev.diorama.scene.kernel.NodeTable.NONE;

import dev.diorama.geometry.math.Boxes;

/** Puts one child into its parent's tree: down to the group that grows least, then splitting full groups upwards. */
final class ChildBvhInsertion {
    private static final int SMALLEST_HALF = 3;

    private final NodeTable nodes;
    private final BvhGroups groups;
    private final int[] crowd = new int[WIDTH + 1];
    private final double[] scratch = new double[STRIDE];

    ChildBvhInsertion(NodeTable nodes, BvhGroups groups) {
        this.nodes = nodes;
        this.groups = groups;
    }

    void insert(int owner, int child) {
        int group = nodes.tree(owner);
        while (groups.height(group) > 0) {
            group = leastGrowing(group, child);
        }
        int member = child;
        while (groups.count(group) == WIDTH) {
            member = split(group, member);
            if (groups.parent(group) == NONE) {
                int top = groups.allocate(groups.height(group) + 1);
                groups.add(top, group);
                nodes.setTree(owner, top);
            }
            group = groups.parent(group);
        }
        groups.add(group, member);
        for (; group != NONE; group = groups.parent(group)) {
            groups.settle(group);
        }
    }

    private int leastGrowing(int group, int child) {
        int best = NONE;
        double bestGrowth = Double.POSITIVE_INFINITY;
        double bestGirth = Double.POSITIVE_INFINITY;
        for (int i = 0; i < groups.count(group); i++) {
            int member = groups.member(group, i);
            double girth = Boxes.girth(groups.boxes, member * STRIDE);
            Boxes.copy(groups.boxes, member * STRIDE, scratch, 0);
            Boxes.include(scratch, 0, nodes.boxes, child * STRIDE);
            double growth = Boxes.girth(scratch, 0) - girth;
            if (best == NONE || growth < bestGrowth || (growth == bestGrowth && girth < bestGirth)) {
                best = member;
                bestGrowth = growth;
                bestGirth = girth;
            }
        }
        return best;
    }

    /** Shares a full group's members and one more with a new group, by the cut that leaves the smallest boxes. */
    private int split(int group, int extra) {
        for (int i = 0; i < WIDTH; i++) {
            crowd[i] = groups.member(group, 0);
            groups.remove(group, crowd[i]);
        }
        crowd[WIDTH] = extra;
        double[] boxes = groups.memberBoxes(group);
        int bestAxis = 0;
        int bestCut = SMALLEST_HALF;
        double bestCost = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            sortCrowd(boxes, axis);
            for (int cut = SMALLEST_HALF; cut <= crowd.length - SMALLEST_HALF; cut++) {
                double cost = girthOf(boxes, 0, cut) + girthOf(boxes, cut, crowd.length);
                if (cost < bestCost) {
                    bestCost = cost;
                    bestAxis = axis;
                    bestCut = cut;
                }
            }
        }
        sortCrowd(boxes, bestAxis);
        int sibling = groups.allocate(groups.height(group));
        for (int i = 0; i < crowd.length; i++) {
            groups.add(i < bestCut ? group : sibling, crowd[i]);
        }
        groups.settle(group);
        groups.settle(sibling);
        return sibling;
    }

    private void sortCrowd(double[] boxes, int axis) {
        for (int i = 1; i < crowd.length; i++) {
            int member = crowd[i];
            int to = i;
            for (; to > 0 && center(boxes, crowd[to - 1], axis) > center(boxes, member, axis); to--) {
                crowd[to] = crowd[to - 1];
            }
            crowd[to] = member;
        }
    }

    private static double center(double[] boxes, int member, int axis) {
        return boxes[member * STRIDE + axis] + boxes[member * STRIDE + axis + 3];
    }

    private double girthOf(double[] boxes, int from, int to) {
        Boxes.clear(scratch, 0);
        for (int i = from; i < to; i++) {
            Boxes.include(scratch, 0, boxes, crowd[i] * STRIDE);
        }
        return Boxes.girth(scratch, 0);
    }
}
