package dev.diorama.edit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.Matrices;
import dev.diorama.geometry.Pose;
import dev.diorama.geometry.Poses;
import dev.diorama.geometry.Quat;
import dev.diorama.geometry.UpAxis;
import dev.diorama.geometry.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.Components;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.WorldPose;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Finds the local pose that a request made in world or relative terms comes to, against the graph as it is now. */
final class PoseSolver {
    /** A pose that keeps its place in the world stays a position, rotation and scale only if that loses nothing. */
    private static final double EXACT = 1e-12;

    private final SceneGraph graph;

    PoseSolver(SceneGraph graph) {
        this.graph = graph;
    }

    /** The local pose under another parent that leaves the node where it is in the world. */
    Pose keepingWorld(int node, int newParent) {
        Matrix4d local = fromWorld(newParent).mulAffine(graph.world(node));
        // Trying the known rotation first keeps a negative scale on the axes where it was written.
        Pose.Trs kept = Poses.nearestTrs(local, fromWorld(newParent, WorldPose.rotation(graph, node)));
        Pose.Trs trs = Poses.recomposes(kept, local, EXACT) ? kept : Poses.decompose(local, EXACT);
        return bounded(trs != null ? trs : Pose.Affine.of(local));
    }

    void steer(int node, Steering steering) {
        int parent = graph.parent(node);
        if (steering.worldPosition() != null) {
            moveTo(
                    node,
                    fromWorld(parent).transformPosition(steering.worldPosition().toJoml()));
        }
        if (steering.worldRotation() != null) {
            turnTo(node, fromWorld(parent, steering.worldRotation()));
        }
        if (steering.lookAt() != null) {
            turnTo(node, aimed(node, steering.lookAt()));
        }
        if (steering.rotateBy() != null) {
            turnTo(node, turned(node, steering.rotateBy().toJoml(), steering.space()));
        }
        if (steering.translateBy() != null) {
            Vector3d step = steering.translateBy().toJoml();
            Vector3d inParent = switch (steering.space()) {
                case LOCAL -> rotation(node).transform(step);
                case PARENT -> step;
                case WORLD -> fromWorld(parent).transformDirection(step);
            };
            moveTo(node, position(node).add(inParent));
        }
    }

    private Quat turned(int node, Quaterniond turn, Steering.Space space) {
        return switch (space) {
            case LOCAL -> Quat.of(rotation(node).mul(turn));
            case PARENT -> Quat.of(turn.mul(rotation(node)));
            case WORLD ->
                fromWorld(
                        graph.parent(node),
                        Quat.of(turn.mul(WorldPose.rotation(graph, node).toJoml())));
        };
    }

    private Quat aimed(int node, Steering.LookAt lookAt) {
        UpAxis upAxis = graph.display().up();
        Vector3d toTarget = target(lookAt).sub(graph.world(node).getTranslation(new Vector3d()));
        if (toTarget.equals(0, 0, 0)) {
            throw Refusal.invalid("It stands on its lookAt target, so there is no direction to aim in.")
                    .at("/lookAt/target");
        }
        Components own = graph.components(node);
        boolean optical = own.camera() != null || own.light() != null;
        double sign = own.camera() != null && own.camera().openCvAxes() ? -1 : 1;
        Vector3d forward = requireNonNullElse(lookAt.forward(), optical ? new Vec3(0, 0, -sign) : upAxis.front())
                .toJoml();
        Vector3d localUp = optical ? new Vector3d(0, sign, 0) : upAxis.up().toJoml();
        if (localUp.dot(forward) != 0) {
            localUp =
                    optical ? new Vector3d(0, 0, sign) : upAxis.front().toJoml().negate();
        }
        Vector3d up = requireNonNullElse(lookAt.up(), upAxis.up()).toJoml();
        int parent = graph.parent(node);
        if (optical) {
            return fromWorld(parent, Poses.aim(forward, localUp, toTarget, up));
        }
        // Geometry, unlike a camera, is bent by its ancestors' scale; so it is aimed in its parent's space.
        Matrix4d toParent = fromWorld(parent);
        return Poses.aim(forward, localUp, toParent.transformDirection(toTarget), toParent.transformDirection(up));
    }

    private Vector3d target(Steering.LookAt lookAt) {
        if (lookAt.point() != null) {
            return lookAt.point().toJoml();
        }
        String id = requireNonNull(lookAt.node());
        if (graph.find(id) == SceneGraph.NONE) {
            throw Refusal.invalid("There is no node " + Refusal.quote(id) + " to look at.")
                    .at("/lookAt/target");
        }
        return graph.world(graph.find(id)).getTranslation(new Vector3d());
    }

    private Vector3d position(int node) {
        return graph.pose(node).toMatrix().getTranslation(new Vector3d());
    }

    private Quaterniond rotation(int node) {
        return Poses.rotation(graph.pose(node)).toJoml();
    }

    private void moveTo(int node, Vector3d position) {
        Pose pose = graph.pose(node);
        graph.setPose(
                node,
                bounded(
                        pose instanceof Pose.Trs trs
                                ? new Pose.Trs(Vec3.of(position), trs.rotation(), trs.scale())
                                : Pose.Affine.of(pose.toMatrix().setTranslation(position))));
    }

    private void turnTo(int node, Quat rotation) {
        Pose pose = graph.pose(node);
        if (pose instanceof Pose.Trs trs) {
            graph.setPose(node, new Pose.Trs(trs.position(), rotation, trs.scale()));
            return;
        }
        // A matrix keeps its stretch and shear, and has only its rotation exchanged.
        Matrix4d turn =
                new Matrix4d().rotation(rotation.toJoml().mul(rotation(node).conjugate()));
        graph.setPose(node, Pose.Affine.of(turn.mul(pose.toMatrix()).setTranslation(position(node))));
    }

    private Quat fromWorld(int parent, Quat worldRotation) {
        requireInvertible(parent);
        return Quat.of(WorldPose.rotation(graph, parent).toJoml().conjugate().mul(worldRotation.toJoml()));
    }

    private Matrix4d fromWorld(int parent) {
        requireInvertible(parent);
        return graph.world(parent).invertAffine();
    }

    private void requireInvertible(int parent) {
        if (!Poses.isSingular(graph.world(parent))) {
            return;
        }
        int collapsed = parent;
        while (Poses.isSingular(graph.world(graph.parent(collapsed)))) {
            collapsed = graph.parent(collapsed);
        }
        throw Refusal.conflict("Its ancestor " + Refusal.quote(graph.id(collapsed))
                + " is collapsed by a scale of zero, so nothing below it can be placed in world terms.");
    }

    private static Pose bounded(Pose pose) {
        for (double value : Matrices.pack(pose.toMatrix())) {
            if (!Limits.isUsable(value)) {
                throw Refusal.invalid("Its local pose would hold numbers over " + Limits.LARGEST_NUMBER + ".");
            }
        }
        return pose;
    }
}
