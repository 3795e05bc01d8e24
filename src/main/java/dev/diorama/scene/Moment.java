package dev.diorama.scene;

import static java.util.Objects.requireNonNull;

import dev.diorama.animation.Skin;
import dev.diorama.geometry.Boxes;
import dev.diorama.geometry.Matrices;
import dev.diorama.geometry.Mesh;
import dev.diorama.geometry.MeshPose;
import dev.diorama.geometry.Pose;
import dev.diorama.geometry.Poses;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * The matrices, poses and boxes of a {@link Cast} at one scene time, laid over the graph's own, which stay as they are.
 * The box of a node or group that does not move itself also still holds what it holds at rest. Immutable once made.
 */
final class Moment {
    private static final int BYTES_PER_NODE = 400;

    /** A rigged node's pose, and the centred boxes of its parts in that pose. */
    private static final class Deformed {
        final MeshPose pose;
        final double[] partBoxes;
        final Map<Mesh, Mesh> meshes = new ConcurrentHashMap<>();

        Deformed(MeshPose pose, List<Part> parts) {
            this.pose = pose;
            this.partBoxes = new double[parts.size() * Boxes.STRIDE];
            for (int part = 0; part < parts.size(); part++) {
                Boxes.storeCentered(
                        requireNonNull(parts.get(part).geometry().reach(pose)), partBoxes, part * Boxes.STRIDE);
            }
        }
    }

    final Cast cast;
    final double[] worlds;
    final double[] boxes;

    private final NodeTable nodes;
    private final Groups groups;
    private final Looks looks;
    private final Int2ObjectMap<Pose> locals = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<Deformed> deformed = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<double[]> groupBoxes = new Int2ObjectOpenHashMap<>();

    Moment(NodeTable nodes, Groups groups, Looks looks, Cast cast, Posing posing) {
        this.nodes = nodes;
        this.groups = groups;
        this.looks = looks;
        this.cast = cast;
        int count = cast.nodes.length;
        Memory.reserve((long) count * BYTES_PER_NODE, "Animating the scene");
        worlds = new double[count * Matrices.STRIDE];
        boxes = new double[count * Boxes.STRIDE];
        for (int place = 0; place < count; place++) {
            locate(place, posing);
        }
        for (int place = 0; place < count; place++) {
            if (cast.has(place, Cast.DEFORMED)) {
                deform(cast.nodes[place], posing);
            }
            startBox(place);
        }
        for (int place = count - 1; place > 0; place--) {
            handUp(place);
        }
    }

    /** With the posed meshes that readers may yet ask for. */
    long heapBytes() {
        return (long) cast.nodes.length * BYTES_PER_NODE
                + deformed.keySet()
                        .intStream()
                        .mapToObj(node -> looks.get(nodes.look(node)).parts())
                        .flatMap(List::stream)
                        .mapToLong(part -> part.geometry().mesh().deformedBytes())
                        .sum();
    }

    /** The node's animated local pose, or null if it has its stored one. */
    @Nullable
    Pose local(int node) {
        return locals.get(node);
    }

    @Nullable
    MeshPose meshPose(int node) {
        Deformed state = deformed.get(node);
        return state == null ? null : state.pose;
    }

    /** One of the node's meshes as it is posed. It is worked out once. */
    Mesh posed(int node, Mesh mesh) {
        Deformed state = deformed.get(node);
        return state == null ? mesh : state.meshes.computeIfAbsent(mesh, rest -> rest.deformed(state.pose));
    }

    double[] partBoxes(int node) {
        Deformed state = deformed.get(node);
        return state == null ? looks.partBoxes(nodes.look(node)) : state.partBoxes;
    }

    /** Null if the group's box is as it is at rest. */
    double @Nullable [] groupBox(int group) {
        return groupBoxes.get(group);
    }

    private void locate(int place, Posing posing) {
        int node = cast.nodes[place];
        int at = place * Matrices.STRIDE;
        if (!cast.has(place, Cast.CARRIED)) {
            Matrices.copy(nodes.worlds, node * Matrices.STRIDE, worlds, at);
            return;
        }
        if (cast.has(place, Cast.MOVES)) {
            Pose local = posing.local(node);
            locals.put(node, local);
            Matrices.store(local.toMatrix(), worlds, at);
        } else {
            WorldMatrices.local(nodes, node, worlds, at);
        }
        int frame = cast.placeOf(nodes.has(node, NodeTable.PINNED) ? NodeTable.ROOT : nodes.parent(node));
        if (!Limits.isUsable(WorldMatrices.premultiply(worlds, at, worlds, frame * Matrices.STRIDE))) {
            WorldMatrices.collapseIfTooLarge(worlds, at);
        }
    }

    private Matrix4d world(int node) {
        int place = cast.placeOf(node);
        return place == NodeTable.NONE
                ? Matrices.load(nodes.worlds, node * Matrices.STRIDE, new Matrix4d())
                : Matrices.load(worlds, place * Matrices.STRIDE, new Matrix4d());
    }

    private void deform(int node, Posing posing) {
        List<Part> parts = looks.get(nodes.look(node)).parts();
        if (parts.stream().anyMatch(part -> part.geometry().mesh().extras().rig() != null)) {
            deformed.put(node, new Deformed(new MeshPose(jointMatrices(node), posing.weights(node)), parts));
        }
    }

    /** The joints alone place a skinned mesh, so the node's own matrix is undone here. A collapsed node stays so. */
    private double[] jointMatrices(int node) {
        int[] joints = cast.joints.get(node);
        Matrix4d own = world(node);
        if (joints == null || Poses.isSingular(own)) {
            return new double[0];
        }
        Skin skin = requireNonNull(
                requireNonNull(Posing.puppet(nodes.components[node])).skin());
        double[] matrices = new double[joints.length * Matrices.STRIDE];
        for (int i = 0; i < joints.length; i++) {
            Matrix4d joint = joints[i] == NodeTable.NONE
                    ? new Matrix4d()
                    : Poses.relative(world(joints[i]), own)
                            .mulAffine(skin.inverseBinds().get(i).toMatrix());
            Matrices.store(joint, matrices, i * Matrices.STRIDE);
            WorldMatrices.collapseIfTooLarge(matrices, i * Matrices.STRIDE);
        }
        return matrices;
    }

    private void startBox(int place) {
        int node = cast.nodes[place];
        int at = place * Boxes.STRIDE;
        Boxes.clear(boxes, at);
        if (cast.has(place, Cast.CARRIED | Cast.DEFORMED) && nodes.has(node, NodeTable.GEOMETRY)) {
            ownBox(place, node);
        }
        if (!cast.has(place, Cast.CARRIED) && nodes.firstChild(node) != NodeTable.NONE) {
            Boxes.include(boxes, at, nodes.boxes, node * Boxes.STRIDE);
        }
    }

    private void ownBox(int place, int node) {
        double[] partBoxes = partBoxes(node);
        int at = place * Boxes.STRIDE;
        if (nodes.has(node, NodeTable.SPHERE)) {
            BoxRules.aroundSpheres(looks.get(nodes.look(node)).parts(), partBoxes, world(node), boxes, at);
            return;
        }
        Boxes.transform(partBoxes, 0, worlds, place * Matrices.STRIDE, boxes, at);
        for (int from = Boxes.STRIDE; from < partBoxes.length; from += Boxes.STRIDE) {
            double[] part = new double[Boxes.STRIDE];
            Boxes.transform(partBoxes, from, worlds, place * Matrices.STRIDE, part, 0);
            Boxes.include(boxes, at, part, 0);
        }
    }

    private void handUp(int place) {
        int node = cast.nodes[place];
        int at = place * Boxes.STRIDE;
        if (nodes.has(node, NodeTable.BILLBOARD)) {
            BoxRules.widenForTurning(worlds, place * Matrices.STRIDE, boxes, at);
        }
        int parent = cast.placeOf(nodes.parent(node));
        Boxes.include(boxes, parent * Boxes.STRIDE, boxes, at);
        for (int group = nodes.group(node); group != NodeTable.NONE; group = groups.parent(group)) {
            double[] box = groupBoxes.get(group);
            if (box == null) {
                box = Boxes.newEmpty();
                if (!cast.has(parent, Cast.CARRIED)) {
                    Boxes.copy(groups.boxes, group * Boxes.STRIDE, box, 0);
                }
                groupBoxes.put(group, box);
            }
            if (Boxes.contains(box, 0, boxes, at)) {
                return;
            }
            Boxes.include(box, 0, boxes, at);
        }
    }
}
