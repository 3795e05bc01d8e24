package dev.diorama.geometry.intersect;

import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.ClosestPoints;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.guard.Deadline;

/**
 * The least distance between meshes, each under any matrix, by branch and bound down both trees. It is given pair after
 * pair, and keeps the least. One serves one thread.
 */
public final class MeshGap {
    private final Deadline deadline;
    private final ClosestPoints closest = new ClosestPoints();
    private final double[] matrixA = new double[Matrices.STRIDE];
    private final double[] matrixB = new double[Matrices.STRIDE];
    private final double[] boxA = new double[Boxes.STRIDE];
    private final double[] boxB = new double[Boxes.STRIDE];
    private final double[] cornersA = new double[9];
    private final double[] cornersB = new double[9];
    private Vec3 origin = Vec3.ZERO;
    private double least;
    private double enough;
    private boolean found;

    public MeshGap(Deadline deadline) {
        this.deadline = deadline;
    }

    /** Starts a search for a gap of at most {@code within}, which ends at the first of at most {@code goodEnough}. */
    public void begin(double within, double goodEnough) {
        least = Math.nextUp(within * within);
        enough = goodEnough * goodEnough;
        found = false;
    }

    /** Whether anything in two boxes this far apart could still be the answer. */
    private boolean wants(double squaredGap) {
        return squaredGap < least && (!found || least > enough);
    }

    /** Whether this pair is closer than all before it. */
    public boolean narrow(MeshBvh a, double[] worldA, MeshBvh b, double[] worldB) {
        double before = least;
        // Measured from the first mesh's place, so that two things far out lose no digits.
        Matrices.copy(worldA, 0, matrixA, 0);
        Matrices.copy(worldB, 0, matrixB, 0);
        for (int at = 9; at < Matrices.STRIDE; at++) {
            matrixA[at] = 0;
            matrixB[at] -= worldA[at];
        }
        if (wants(gap(a, Bvh.ROOT, b, Bvh.ROOT))) {
            search(a, Bvh.ROOT, b, Bvh.ROOT);
        }
        if (least < before) {
            origin = new Vec3(worldA[9], worldA[10], worldA[11]);
        }
        return least < before;
    }

    public double distance() {
        return Math.sqrt(least);
    }

    public Vec3 onFirst() {
        return Vec3.of(closest.onFirst().toJoml().add(origin.toJoml()));
    }

    public Vec3 onSecond() {
        return Vec3.of(closest.onSecond().toJoml().add(origin.toJoml()));
    }

    private double gap(MeshBvh a, int branchA, MeshBvh b, int branchB) {
        a.box(branchA, matrixA, boxA);
        b.box(branchB, matrixB, boxB);
        return Boxes.squaredGap(boxA, 0, boxB, 0);
    }

    /** Opens the larger of the two boxes, and takes the nearer child first. */
    private void search(MeshBvh a, int branchA, MeshBvh b, int branchB) {
        deadline.step();
        boolean leafA = a.branches.isLeaf(branchA);
        boolean leafB = b.branches.isLeaf(branchB);
        if (leafA && leafB) {
            compareLeaves(a, branchA, b, branchB);
            return;
        }
        gap(a, branchA, b, branchB);
        int stepA = leafB || (!leafA && Boxes.girth(boxA, 0) > Boxes.girth(boxB, 0)) ? 1 : 0;
        int stepB = 1 - stepA;
        int firstA = stepA == 1 ? a.branches.first(branchA) : branchA;
        int firstB = stepB == 1 ? b.branches.first(branchB) : branchB;
        double left = gap(a, firstA, b, firstB);
        double right = gap(a, firstA + stepA, b, firstB + stepB);
        for (int turn = 0; turn < 2; turn++) {
            int side = right < left ? 1 - turn : turn;
            if (wants(side == 0 ? left : right)) {
                search(a, firstA + side * stepA, b, firstB + side * stepB);
            }
        }
    }

    private void compareLeaves(MeshBvh a, int leafA, MeshBvh b, int leafB) {
        for (int i = a.branches.first(leafA); i < a.branches.end(leafA); i++) {
            a.corners(a.branches.item(i), matrixA, cornersA);
            around(cornersA, boxA);
            for (int k = b.branches.first(leafB); k < b.branches.end(leafB); k++) {
                b.corners(b.branches.item(k), matrixB, cornersB);
                around(cornersB, boxB);
                if (wants(Boxes.squaredGap(boxA, 0, boxB, 0))) {
                    double squared = closest.squaredDistance(cornersA, cornersB, least);
                    found |= squared < least;
                    least = squared;
                }
            }
        }
    }

    private static void around(double[] corners, double[] box) {
        Boxes.clear(box, 0);
        for (int at = 0; at < corners.length; at += 3) {
            Boxes.includePoint(box, 0, corners[at], corners[at + 1], corners[at + 2]);
        }
    }
}
