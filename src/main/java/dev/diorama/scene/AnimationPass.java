package dev.diorama.scene;

import static dev.diorama.scene.AnimatedNodes.CARRIED;
import static dev.diorama.scene.AnimatedNodes.DEFORMED;
import static dev.diorama.scene.AnimatedNodes.DRIVEN;
import static dev.diorama.scene.AnimatedNodes.INTRICATE;
import static dev.diorama.scene.kernel.NodeTable.POSE_STRIDE;
import static java.util.Objects.requireNonNull;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Skin;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.mesh.Attribute;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.Limits;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.kernel.AabbRules;
import dev.diorama.scene.kernel.Appearances;
import dev.diorama.scene.kernel.BvhGroups;
import dev.diorama.scene.kernel.DeferredLeaves;
import dev.diorama.scene.kernel.NodeTable;
import dev.diorama.scene.kernel.WorldMatrices;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/**
 * Fills an {@link AnimationOverlay}: matrices on the way down, AABBs on the way up. Runs of siblings that only spin, follow
 * keyframes or are carried go through the same kernel as written poses.
 */
final class AnimationPass {
    private static final int LONGEST_RUN = 32;
    private static final int UNUSUAL = NodeTable.MATRIX | NodeTable.PINNED | NodeTable.SPHERE | NodeTable.JOINTED;

    private final SceneGraph graph;
    private final NodeTable nodes;
    private final BvhGroups groups;
    private final Appearances appearances;
    private final AnimatedNodes animated;
    private final AnimationOverlay overlay;
    private final Posing posing;
    private final double[] worlds;
    private final double[] boxes;
    private final double[] runPoses = new double[LONGEST_RUN * POSE_STRIDE];
    private final Quaterniond rotation = new Quaterniond();

    /** The rows whose own boxes the kernel has not made. */
    private final IntArrayList unboxed = new IntArrayList();

    // Neighbours tend to spin alike.
    private @Nullable Controller lastSpin;
    private final Quaterniond lastTurn = new Quaterniond();

    AnimationPass(
            SceneGraph graph, NodeTable nodes, BvhGroups groups, Appearances appearances, AnimationOverlay overlay) {
        this.graph = graph;
        this.nodes = nodes;
        this.groups = groups;
        this.appearances = appearances;
        this.overlay = overlay;
        this.animated = overlay.animated;
        this.worlds = overlay.worlds;
        this.boxes = overlay.boxes;
        this.posing = new Posing(graph, overlay.time());
    }

    void run() {
        for (int tracker : animated.trackers) {
            overlay.trackerPoses.put(tracker, posing.local(tracker));
        }
        int[] order = animated.order;
        for (int i = 0; i < order.length; ) {
            int count = runLength(i);
            if (count == 0 || !placeRun(order[i], count)) {
                count = Math.max(count, 1);
                for (int row = order[i]; row < order[i] + count; row++) {
                    locate(row);
                }
            }
            i += count;
        }
        // A skin needs its joints, wherever they come in the order.
        unboxed.forEach(this::startBox);
        for (int i = order.length - 1; i > 0; i--) {
            handUp(order[i]);
        }
    }

    /** How many usual siblings in a row of slots come from this place in the order on. */
    private int runLength(int from) {
        int[] order = animated.order;
        int first = animated.nodes[order[from]];
        int count = 0;
        for (; count < LONGEST_RUN && from + count < order.length; count++) {
            int row = order[from + count];
            int node = animated.nodes[row];
            if (node != first + count
                    || !animated.has(row, CARRIED)
                    || animated.has(row, DEFORMED | INTRICATE)
                    || nodes.has(node, UNUSUAL)
                    || nodes.parent(node) != nodes.parent(first)) {
                break;
            }
        }
        return count;
    }

    private boolean placeRun(int firstRow, int count) {
        int first = animated.nodes[firstRow];
        System.arraycopy(nodes.poses, first * POSE_STRIDE, runPoses, 0, count * POSE_STRIDE);
        for (int i = 0; i < count; i++) {
            if (animated.has(firstRow + i, DRIVEN)) {
                drive(nodes.components[first + i].list(Controllers.TYPE), i * POSE_STRIDE);
            }
        }
        if (!WorldMatrices.placeRun(
                nodes,
                first,
                first + count,
                runPoses,
                -first,
                worlds,
                boxes,
                firstRow - first,
                animated.rowOf(nodes.parent(first)),
                false,
                appearances.centeredBoxes)) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            if (!nodes.has(first + i, NodeTable.GEOMETRY)) {
                Boxes.clear(boxes, (firstRow + i) * Boxes.STRIDE);
            }
        }
        return true;
    }

    /** As {@link Posing#local} does, on a row of {@link #runPoses}. */
    @SuppressWarnings("ReferenceEquality")
    private void drive(List<Controller> controllers, int at) {
        for (int i = 0; i < controllers.size(); i++) {
            Controller controller = controllers.get(i);
            if (controller.motion() instanceof Controller.Spin spin) {
                if (controller != lastSpin) {
                    lastSpin = controller;
                    lastTurn.set(
                            Poses.turn(spin.axis().toJoml(), spin.degPerSecond() * controller.timeAt(overlay.time())));
                }
                storeRotation(
                        rotation.set(runPoses[at + 3], runPoses[at + 4], runPoses[at + 5], runPoses[at + 6])
                                .mul(lastTurn),
                        at);
            } else if (controller.motion() instanceof Controller.Keyframes keys) {
                Curve curve = keys.curve();
                double[] value =
                        curve.sample(keys.repeat().fold(controller.timeAt(overlay.time()), curve.start(), curve.end()));
                if (curve.path() == Curve.Path.POSITION) {
                    System.arraycopy(value, 0, runPoses, at, 3);
                } else if (curve.path() == Curve.Path.ROTATION) {
                    storeRotation(rotation.set(value[0], value[1], value[2], value[3]), at);
                }
            }
        }
    }

    private void storeRotation(Quaterniond turned, int at) {
        if (Math.abs(turned.lengthSquared() - 1) >= Quat.UNIT_TOLERANCE) {
            turned.set(Quat.of(turned).toJoml());
        }
        runPoses[at + 3] = turned.x;
        runPoses[at + 4] = turned.y;
        runPoses[at + 5] = turned.z;
        runPoses[at + 6] = turned.w;
    }

    private void locate(int row) {
        int node = animated.nodes[row];
        int at = row * Matrices.STRIDE;
        unboxed.add(row);
        if (!animated.has(row, CARRIED)) {
            DeferredLeaves.world(nodes, node, worlds, at);
            return;
        }
        if (animated.has(row, DRIVEN)) {
            Matrices.store(posing.local(node).toMatrix(), worlds, at);
        } else {
            WorldMatrices.local(nodes, node, worlds, at);
        }
        int frame = animated.rowOf(nodes.has(node, NodeTable.PINNED) ? NodeTable.ROOT : nodes.parent(node));
        if (!Limits.isUsable(WorldMatrices.premultiply(worlds, at, worlds, frame * Matrices.STRIDE))) {
            WorldMatrices.collapseIfTooLarge(worlds, at);
        }
    }

    private Matrix4d world(int node) {
        return overlay.index.worldMatrix(node);
    }

    private void deform(int node) {
        List<Part> parts = appearances.get(nodes.appearance(node)).parts();
        if (parts.stream().noneMatch(part -> part.geometry().mesh().has(Attribute.RIG))) {
            return;
        }
        Matrix4d own = world(node);
        MeshPose inNode = new MeshPose(jointMatrices(node, own), posing.weights(node));
        Matrix4d model = animated.joints.containsKey(node)
                ? world(graph.find(
                        requireNonNull(nodes.components[node].origin()).placer()))
                : own;
        if (model.equals(own) || Poses.isSingular(model) || Poses.keepsShape(Poses.relative(own, model))) {
            overlay.deformed.put(node, new AnimationOverlay.Deformed(inNode, parts));
            return;
        }
        // A matrix that flattens, stretches or mirrors cannot be undone for normals and faces, so the model's stands
        // in.
        overlay.deformed.put(
                node, new AnimationOverlay.Deformed(new MeshPose(jointMatrices(node, model), inNode.weights), parts));
        overlay.displaced.put(node, new AnimationOverlay.Displaced(own, inNode));
        Matrices.store(model, worlds, animated.rowOf(node) * Matrices.STRIDE);
    }

    /** The joints alone place a skinned mesh, so the matrix that it is drawn with is undone here. */
    private double[] jointMatrices(int node, Matrix4d drawnWith) {
        int[] joints = animated.joints.get(node);
        if (joints == null || Poses.isSingular(drawnWith)) {
            return new double[0];
        }
        Skin skin = requireNonNull(
                requireNonNull(Posing.puppet(nodes.components[node])).skin());
        double[] matrices = new double[joints.length * Matrices.STRIDE];
        for (int i = 0; i < joints.length; i++) {
            Matrix4d joint = joints[i] == NodeTable.NONE
                    ? new Matrix4d()
                    : Poses.relative(world(joints[i]), drawnWith)
                            .mulAffine(skin.inverseBinds().get(i).toMatrix());
            Matrices.store(joint, matrices, i * Matrices.STRIDE);
            WorldMatrices.collapseIfTooLarge(matrices, i * Matrices.STRIDE);
        }
        return matrices;
    }

    private void startBox(int row) {
        int node = animated.nodes[row];
        int at = row * Boxes.STRIDE;
        Boxes.clear(boxes, at);
        if (animated.has(row, DEFORMED)) {
            deform(node);
        }
        if (animated.has(row, CARRIED | DEFORMED) && nodes.has(node, NodeTable.GEOMETRY)) {
            ownBox(row, node);
        }
        if (!animated.has(row, CARRIED) && nodes.firstChild(node) != NodeTable.NONE) {
            Boxes.include(boxes, at, nodes.boxes, node * Boxes.STRIDE);
        }
    }

    private void ownBox(int row, int node) {
        double[] partBoxes = overlay.partBoxes(node);
        int at = row * Boxes.STRIDE;
        if (nodes.has(node, NodeTable.SPHERE)) {
            AabbRules.aroundSpheres(
                    appearances.get(nodes.appearance(node)).parts(),
                    partBoxes,
                    overlay.index.geometryMatrix(node),
                    boxes,
                    at);
            return;
        }
        Boxes.transform(partBoxes, 0, worlds, row * Matrices.STRIDE, boxes, at);
        for (int from = Boxes.STRIDE; from < partBoxes.length; from += Boxes.STRIDE) {
            double[] part = new double[Boxes.STRIDE];
            Boxes.transform(partBoxes, from, worlds, row * Matrices.STRIDE, part, 0);
            Boxes.include(boxes, at, part, 0);
        }
    }

    private void handUp(int row) {
        int node = animated.nodes[row];
        int at = row * Boxes.STRIDE;
        if (nodes.has(node, NodeTable.BILLBOARD)) {
            AabbRules.widenForTurning(worlds, row * Matrices.STRIDE, boxes, at);
        }
        int parent = animated.rowOf(nodes.parent(node));
        Boxes.include(boxes, parent * Boxes.STRIDE, boxes, at);
        for (int group = nodes.group(node); group != NodeTable.NONE; group = groups.parent(group)) {
            int box = overlay.groupBoxAt(group);
            if (box < 0) {
                box = overlay.addGroup(group);
                if (animated.has(parent, CARRIED)) {
                    Boxes.clear(overlay.groupBoxes, box);
                } else {
                    Boxes.copy(groups.boxes, group * Boxes.STRIDE, overlay.groupBoxes, box);
                }
            }
            if (Boxes.contains(overlay.groupBoxes, box, boxes, at)) {
                return;
            }
            Boxes.include(overlay.groupBoxes, box, boxes, at);
        }
    }
}
