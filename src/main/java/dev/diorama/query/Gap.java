package dev.diorama.query;

import dev.diorama.geometry.convex.Convex;
import dev.diorama.geometry.convex.ConvexGap;
import dev.diorama.geometry.convex.ConvexSolid;
import dev.diorama.geometry.convex.Cores;
import dev.diorama.geometry.intersect.Interior;
import dev.diorama.geometry.intersect.MeshGap;
import dev.diorama.geometry.intersect.Solid;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Deadline;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The least distance between colliders. It is given pair after pair, and keeps the least. One serves one thread. */
final class Gap {
    private static final Convex POINT = new Cores.Frustum(0, 0, 0, 0);
    private static final Mesh POINT_MESH = MeshSource.builder()
            .mode(MeshMode.POINTS)
            .positions(new double[3])
            .build()
            .mesh();

    private final Deadline deadline;
    private final MeshGap meshGap;
    private final ConvexGap convexGap;
    private final Interior interior = new Interior();
    private double within;
    private double goodEnough;
    private ConvexGap.@Nullable Found best;

    Gap(Deadline deadline) {
        this.deadline = deadline;
        this.meshGap = new MeshGap(deadline);
        this.convexGap = new ConvexGap(deadline);
    }

    /** Starts a search for a gap of at most {@code most}, which ends at the first of at most {@code enough}. */
    void begin(double most, double enough) {
        within = most;
        goodEnough = enough;
        best = null;
    }

    /** Whether anything in two boxes this far apart could still be the answer. */
    boolean wants(double squaredGap) {
        return best == null ? squaredGap <= within * within : squaredGap < within * within && within > goodEnough;
    }

    /** The closest pair since {@link #begin}, if any was close enough. */
    ConvexGap.@Nullable Found found() {
        return best;
    }

    /** To touch is to meet, and so is to lie inside a solid. */
    boolean meet(Collider a, Collider b) {
        double slack = Math.max(Boxes.slack(a.box), Boxes.slack(b.box));
        begin(slack, slack);
        return narrow(a, b);
    }

    boolean meet(Solid volume, Collider other) {
        if (volume.encloses(other.box)) {
            return true;
        }
        ConvexSolid convex = volume.asConvex();
        double[] center = Collider.numbers(convex.origin());
        Collider collider = other.against(test -> test.test(center), interior);
        double slack = Boxes.slack(other.box);
        return (collider.round != null && convexGap.between(convex, collider.round.exact(), slack, slack) != null)
                || collider.meshes.stream()
                        .anyMatch(body -> body.anyMatch(
                                deadline,
                                volume::mayTouch,
                                piece -> volume.touches(piece.tree(), piece.matrix, deadline)))
                || (collider.mayHold(Boxes.of(convex.origin(), convex.origin()))
                        && collider.meshesHold(center, interior));
    }

    /** Whether one collider's meshes surround another, whose surface they do not meet. */
    boolean surrounds(Collider outer, Collider inner) {
        return inner.anyPointIn(outer.box, deadline, point -> outer.meshesSurround(point, interior));
    }

    /** Whether this pair is closer than all before it. */
    boolean narrow(Collider first, Collider second) {
        double before = best == null ? Double.POSITIVE_INFINITY : within;
        Collider a = first.against(test -> second.anyPointIn(first.box, deadline, test), interior);
        Collider b = second.against(test -> first.anyPointIn(second.box, deadline, test), interior);
        if (a.round != null && b.round != null) {
            narrow(a.round.exact(), b.round.exact());
        }
        Collider.Round roundA = a.round;
        Collider.Round roundB = b.round;
        if (roundA != null) {
            forEachNear(b, a.box, body -> narrow(roundA.exact(), ConvexSolid.of(body.tree(), body.matrix)));
        }
        forEachNear(a, b.box, body -> {
            if (roundB != null) {
                narrow(ConvexSolid.of(body.tree(), body.matrix), roundB.exact());
            }
            forEachNear(b, body.box, other -> narrow(body.tree(), body.matrix, other));
        });
        narrowByInside(a, b);
        narrowByInside(b, a);
        return best != null && within < before;
    }

    void narrow(Vec3 point, Collider other) {
        double[] place = Affine.translation(point);
        double[] box = Boxes.of(point, point);
        Collider collider = other.against(test -> test.test(box), interior);
        if (collider.round != null) {
            narrow(new ConvexSolid(List.of(POINT), 0, place), collider.round.exact());
        }
        forEachNear(collider, box, body -> narrow(POINT_MESH.tree(), place, body));
        if (wants(0) && collider.mayHold(box) && collider.meshesHold(box, interior)) {
            offer(new ConvexGap.Found(0, point, point));
        }
    }

    /** Visits the meshes that could still be the answer, for anything in a box. */
    private void forEachNear(Collider collider, double[] box, Consumer<Body> visitor) {
        for (Body body : collider.meshes) {
            body.search(deadline, around -> Boxes.squaredGap(around, 0, box, 0), this::wants, visitor);
        }
    }

    private void narrowByInside(Collider outer, Collider inner) {
        if (wants(0) && outer.mayHold(inner.box)) {
            inner.anyPointIn(outer.box, deadline, p -> {
                boolean isInside = outer.meshesHold(p, interior);
                if (isInside) {
                    offer(new ConvexGap.Found(0, new Vec3(p[0], p[1], p[2]), new Vec3(p[0], p[1], p[2])));
                }
                return isInside;
            });
        }
    }

    private void narrow(ConvexSolid a, ConvexSolid b) {
        offer(convexGap.between(a, b, within, goodEnough));
    }

    private void narrow(MeshBvh mesh, double[] matrix, Body other) {
        meshGap.begin(within, goodEnough);
        if (meshGap.narrow(mesh, matrix, other.tree(), other.matrix)) {
            offer(new ConvexGap.Found(meshGap.distance(), meshGap.onFirst(), meshGap.onSecond()));
        }
    }

    private void offer(ConvexGap.@Nullable Found gap) {
        if (gap != null && (best == null || gap.distance() < within)) {
            best = gap;
            within = gap.distance();
        }
    }
}
