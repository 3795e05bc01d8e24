package dev.diorama.edit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.Aim;
import dev.diorama.scene.Posing;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Spatial;
import java.util.function.DoubleSupplier;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Finds the local pose that a request made in world or relative terms comes to, against the graph as it is now, with its
 * ancestors where their controllers have them. A node's own controllers apply on top of what is found.
 */
final class PoseSolver {
    /** A pose that keeps its place in the world stays a position, rotation and scale only if that loses nothing. */
    private static final double EXACT = 1e-12;

    private final SceneGraph graph;
    private final DoubleSupplier time;

    PoseSolver(SceneGraph graph, DoubleSupplier time) {
        this.time = time;
        this.graph = graph;
    }

    /** The local pose under another parent that leaves the node where it is in the world. */
    Pose keepingWorld(int node, int newParent) {
        if (graph.components(node).has(Spatial.PIN_WORLD)) {
            return graph.pose(node);
        }
        requireInvertible(newParent);
        Matrix4d local = Poses.relative(world(graph.parent(node)), world(newParent))
                .mulAffine(graph.pose(node).toMatrix());
        // Trying the known rotation first keeps a negative scale on the axes where it was written.
        Pose.Trs kept = Poses.nearestTrs(local, fromWorld(newParent, worldRotation(node)));
        Pose.Trs trs = Poses.recomposes(kept, local, EXACT) ? kept : Poses.decompose(local, EXACT);
        return bounded(trs != null ? trs : Pose.Affine.of(local));
    }

    /** As {@link #keepingWorld}; under a parent that is collapsed no pose does that, and the node keeps its own. */
    Pose keepingWorldIfAny(int node, int newParent) {
        return Poses.isSingular(world(newParent)) ? graph.pose(node) : keepingWorld(node, newParent);
    }

    void steer(int node, Steering steering) {
        int parent = graph.frameOf(node);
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
                        graph.frameOf(node),
                        Quat.of(turn.mul(worldRotation(node).toJoml())));
        };
    }

    private Quat aimed(int node, Steering.LookAt lookAt) {
        UpAxis upAxis = graph.display().up();
        Vector3d toTarget = target(lookAt).sub(world(graph.frameOf(node)).transformPosition(position(node)));
        if (toTarget.equals(0, 0, 0)) {
            throw Refusal.invalid("It stands on its lookAt target, so there is no direction to aim in.")
                    .at("/lookAt/target");
        }
        int parent = graph.frameOf(node);
        requireInvertible(parent);
        return Aim.of(graph.components(node), upAxis, lookAt.forward())
                .along(
                        toTarget,
                        requireNonNullElse(lookAt.up(), upAxis.up()).toJoml(),
                        world(parent),
                        posing().rotation(parent));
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
        return world(graph.find(id)).getTranslation(new Vector3d());
    }

    private Vector3d position(int node) {
        return graph.pose(node).position().toJoml();
    }

    private Quaterniond rotation(int node) {
        return Poses.rotation(graph.pose(node)).toJoml();
    }

    private void moveTo(int node, Vector3d position) {
        graph.writer().setPose(node, bounded(Poses.withPosition(graph.pose(node), Vec3.of(position))));
    }

    private void turnTo(int node, Quat rotation) {
        graph.writer().setPose(node, Poses.withRotation(graph.pose(node), rotation));
    }

    /** Each step changes the graph, so nothing found before it can be kept. */
    private Posing posing() {
        return new Posing(graph, time.getAsDouble());
    }

    private Matrix4d world(int node) {
        return posing().world(node);
    }

    private Quat worldRotation(int node) {
        return Quat.of(posing().rotation(graph.frameOf(node)).toJoml().mul(rotation(node)));
    }

    private Quat fromWorld(int parent, Quat worldRotation) {
        requireInvertible(parent);
        return Quat.of(posing().rotation(parent).toJoml().conjugate().mul(worldRotation.toJoml()));
    }

    private Matrix4d fromWorld(int parent) {
        requireInvertible(parent);
        return world(parent).invertAffine();
    }

    private void requireInvertible(int parent) {
        Posing posing = posing();
        if (!Poses.isSingular(posing.world(parent))) {
            return;
        }
        int collapsed = parent;
        while (Poses.isSingular(posing.world(graph.frameOf(collapsed)))) {
            collapsed = graph.frameOf(collapsed);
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
