package dev.diorama.scene;

import static dev.diorama.geometry.Boxes.STRIDE;
import static dev.diorama.scene.NodeTable.NONE;

import dev.diorama.geometry.Aabb;
import dev.diorama.geometry.Boxes;
import dev.diorama.geometry.Matrices;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The box around a subtree's vertices. The graph's own boxes go around turned boxes, and so can be too large by √3; but
 * whatever has such a box inside the bounds found so far cannot widen them, and is skipped. Going first to the part
 * that reaches farthest on each side leaves little else to look at.
 */
final class ExactBounds {
    /** A box and its vertices are rounded differently, which must not defeat the skipping. */
    private static final double ROUNDING = 1e-15;

    private final NodeTable nodes;
    private final Groups groups;
    private final Looks looks;
    private final boolean withHidden;
    private final double[] found = Boxes.newEmpty();
    private final double[] padded = Boxes.newEmpty();
    private final double[] scratch = new double[STRIDE];
    private final double[] matrix = new double[Matrices.STRIDE];
    /** Nodes, and the complements of groups. */
    private final IntArrayList volumes = new IntArrayList();

    ExactBounds(NodeTable nodes, Groups groups, Looks looks, boolean withHidden) {
        this.nodes = nodes;
        this.groups = groups;
        this.looks = looks;
        this.withHidden = withHidden;
    }

    @Nullable
    Aabb around(int top) {
        if (nodes.firstChild(top) != NONE) {
            for (int side = 0; side < STRIDE; side++) {
                followFarthest(top, side);
            }
        }
        volumes.add(top);
        while (!volumes.isEmpty()) {
            int volume = volumes.popInt();
            if (canWiden(volume)) {
                open(volume);
            }
        }
        return Boxes.toAabb(found, 0);
    }

    private void followFarthest(int top, int side) {
        volumes.add(top);
        while (!volumes.isEmpty()) {
            int farthest = volumes.getInt(0);
            for (int i = 1; i < volumes.size(); i++) {
                if (reach(volumes.getInt(i), side) > reach(farthest, side)) {
                    farthest = volumes.getInt(i);
                }
            }
            volumes.clear();
            if (canWiden(farthest)) {
                open(farthest);
            }
        }
    }

    private double reach(int volume, int side) {
        double edge = volume >= 0 ? nodes.boxes[volume * STRIDE + side] : groups.boxes[~volume * STRIDE + side];
        return side < 3 ? -edge : edge;
    }

    private boolean canWiden(int volume) {
        if (volume < 0) {
            return !Boxes.contains(padded, 0, groups.boxes, ~volume * STRIDE);
        }
        return (withHidden || !nodes.has(volume, NodeTable.HIDDEN))
                && !Boxes.contains(padded, 0, nodes.boxes, volume * STRIDE);
    }

    /** Takes in a volume's own geometry, and queues what lies directly below it. */
    private void open(int volume) {
        if (volume < 0) {
            int group = ~volume;
            for (int i = 0; i < groups.count(group); i++) {
                volumes.add(groups.height(group) == 0 ? groups.member(group, i) : ~groups.member(group, i));
            }
            return;
        }
        includeGeometry(volume);
        if (nodes.tree(volume) != NONE) {
            volumes.add(~nodes.tree(volume));
            return;
        }
        for (int child = nodes.firstChild(volume); child != NONE; child = nodes.nextSibling(child)) {
            volumes.add(child);
        }
    }

    private void includeGeometry(int node) {
        int look = nodes.look(node);
        int at = node * Matrices.STRIDE;
        int index = 0;
        for (Part part : looks.get(look).parts()) {
            Boxes.transform(looks.partBoxes(look), index++ * STRIDE, nodes.worlds, at, scratch, 0);
            if (!Boxes.contains(padded, 0, scratch, 0)) {
                part.geometry().stretch(nodes.worlds, at, matrix, 0);
                part.geometry().mesh().includeIn(found, matrix);
                pad();
            }
        }
    }

    private void pad() {
        for (int axis = 0; axis < 3; axis++) {
            double slack = ROUNDING * Math.max(Math.abs(found[axis]), Math.abs(found[axis + 3]));
            padded[axis] = found[axis] - slack;
            padded[axis + 3] = found[axis + 3] + slack;
        }
    }
}
