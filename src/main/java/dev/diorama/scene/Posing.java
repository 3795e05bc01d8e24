package dev.diorama.scene;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Playback;
import dev.diorama.animation.Puppet;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Particles;
import dev.diorama.scene.kernel.JointTable;
import dev.diorama.scene.kernel.WorldMatrices;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.function.BiConsumer;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Works out where controllers and clips put single nodes at one scene time, at the cost of their paths to the top. It
 * remembers what it has found, so it serves one thread, and only until the graph changes.
 */
public final class Posing {
    private record Placed(Pose local, Matrix4d world, Quat rotation) {}

    private static final Placed WORLD = new Placed(Pose.IDENTITY, new Matrix4d(), Quat.IDENTITY);

    private final SceneGraph graph;
    private final double time;
    private final Int2ObjectMap<Placed> placed = new Int2ObjectOpenHashMap<>();

    public Posing(SceneGraph graph, double time) {
        this.graph = graph;
        this.time = time;
        placed.put(SceneGraph.ROOT, WORLD);
    }

    /** A copy of the node's world matrix. */
    public Matrix4d world(int node) {
        return graph.isLively() ? new Matrix4d(place(node).world()) : graph.world(node);
    }

    /** The product of the local rotations down the path, which no ancestor's scale can bend. */
    public Quat rotation(int node) {
        return graph.isLively() ? place(node).rotation() : graph.spatial().worldRotation(node);
    }

    /** The node's pose with all its controllers and its joint applied. */
    public Pose local(int node) {
        return tracks(graph.components(node)) ? place(node).local() : driven(node, null);
    }

    /** The value of the node's joint, with the keyframes applied that drive it or its leader. */
    public double jointValue(int node) {
        int leader = graph.leaderOf(node);
        JointTable.Following rule = graph.joints.following(node);
        if (rule != null) {
            return rule.at(leader == SceneGraph.NONE ? 0 : jointValue(leader));
        }
        double value = graph.jointValue(node);
        for (Controller controller : graph.components(node).list(Controllers.TYPE)) {
            if (controller.motion() instanceof Controller.Keyframes keys
                    && keys.curve().path() == Curve.Path.JOINT) {
                Curve curve = keys.curve();
                value = curve.sample(keys.repeat().fold(controller.timeAt(time), curve.start(), curve.end()))[0];
            }
        }
        return value;
    }

    static boolean isDeformed(Components own) {
        Particles particles = own.get(Particles.TYPE);
        return (particles != null && particles.move())
                || (own.origin() != null && own.origin().isDeformed());
    }

    public static @Nullable Puppet puppet(Components own) {
        return own.origin() == null ? null : own.origin().puppet();
    }

    /** The weights of the node's morph targets. */
    double[] weights(int node) {
        Components own = graph.components(node);
        Particles particles = own.get(Particles.TYPE);
        if (particles != null) {
            return new double[] {particles.ageAt(time)};
        }
        double[][] weights = {
            requireNonNull(puppet(own)).weights().stream()
                    .mapToDouble(Double::doubleValue)
                    .toArray()
        };
        play(own, (curve, value) -> weights[0] = curve.path() == Curve.Path.WEIGHTS ? value : weights[0]);
        return weights[0];
    }

    static boolean tracks(Components own) {
        return own.list(Controllers.TYPE).stream()
                .anyMatch(controller -> controller.motion() instanceof Controller.Track);
    }

    /** A node waits on a stack for its parent, and for the parents of what it tracks. */
    private Placed place(int wanted) {
        IntArrayList stack = IntArrayList.of(wanted);
        IntSet waiting = new IntOpenHashSet();
        while (!placed.containsKey(wanted)) {
            int node = stack.topInt();
            waiting.add(node);
            int needed = needed(node, waiting);
            if (needed != SceneGraph.NONE) {
                stack.add(needed);
                continue;
            }
            Placed above = placed.get(graph.frameOf(node));
            Pose local = driven(node, above);
            double[] world = Matrices.pack(above.world().mulAffine(local.toMatrix(), new Matrix4d()));
            WorldMatrices.collapseIfTooLarge(world, 0);
            placed.put(
                    node,
                    new Placed(
                            local,
                            Matrices.load(world, 0, new Matrix4d()),
                            Quat.of(above.rotation()
                                    .toJoml()
                                    .mul(Poses.rotation(local).toJoml()))));
            waiting.remove(stack.popInt());
        }
        return placed.get(wanted);
    }

    private int needed(int node, IntSet waiting) {
        if (!placed.containsKey(graph.frameOf(node))) {
            return graph.frameOf(node);
        }
        for (Controller controller : graph.components(node).list(Controllers.TYPE)) {
            int target = controller.motion() instanceof Controller.Track track
                    ? graph.find(track.target())
                    : SceneGraph.NONE;
            if (target != SceneGraph.NONE
                    && !placed.containsKey(graph.frameOf(target))
                    && !hangsOnAny(graph.frameOf(target), waiting)) {
                return graph.frameOf(target);
            }
        }
        return SceneGraph.NONE;
    }

    private boolean hangsOnAny(int node, IntSet others) {
        for (int at = node; !placed.containsKey(at); at = graph.frameOf(at)) {
            if (others.contains(at)) {
                return true;
            }
        }
        return false;
    }

    /** Without {@code above}, trackers are left out. They only turn a node, so its position is right even so. */
    private Pose driven(int node, @Nullable Placed above) {
        Components own = graph.components(node);
        Pose[] pose = {graph.pose(node)};
        play(
                own,
                (curve, value) -> pose[0] =
                        keyed(pose[0], curve, value, requireNonNull(puppet(own)).turn()));
        for (Controller controller : own.list(Controllers.TYPE)) {
            double now = controller.timeAt(time);
            if (controller.motion() instanceof Controller.Keyframes keys) {
                Curve curve = keys.curve();
                pose[0] = keyed(
                        pose[0],
                        curve,
                        curve.sample(keys.repeat().fold(now, curve.start(), curve.end())),
                        Quat.IDENTITY);
            } else if (controller.motion() instanceof Controller.Spin spin) {
                Quaterniond turn = Poses.turn(spin.axis().toJoml(), spin.degPerSecond() * now);
                pose[0] = Poses.withRotation(
                        pose[0], Quat.of(Poses.rotation(pose[0]).toJoml().mul(turn)));
            } else if (controller.motion() instanceof Controller.Travel travel) {
                pose[0] = travelling(own, pose[0], travel, now, controller.speed() < 0);
            } else if (above != null && controller.motion() instanceof Controller.Track track) {
                pose[0] = tracking(node, pose[0], track, above);
            }
        }
        Joint joint = own.get(Joint.TYPE);
        return joint == null ? pose[0] : joint.move(pose[0], jointValue(node));
    }

    /** Gives each curve that the playing clip has for a model's node, with its value now. */
    private void play(Components own, BiConsumer<Curve, double[]> sampled) {
        Puppet puppet = puppet(own);
        Playback playback = puppet == null
                ? null
                : graph.components(graph.find(requireNonNull(own.origin()).placer()))
                        .playback();
        Puppet.Role role = puppet == null ? null : puppet.roleIn(playback);
        if (playback != null && role != null) {
            double now = playback.timeAt(time, role.duration());
            role.curves().forEach(curve -> sampled.accept(curve, curve.sample(now)));
        }
    }

    private static Pose keyed(Pose pose, Curve curve, double[] value, Quat turn) {
        return switch (curve.path()) {
            case POSITION -> Poses.withPosition(pose, Vec3.of(turn.toJoml().transform(new Vector3d(value))));
            case ROTATION ->
                Poses.withRotation(pose, Quat.of(turn.toJoml().mul(value[0], value[1], value[2], value[3])));
            case SCALE -> Poses.withScale(pose, new Vec3(value[0], value[1], value[2]));
            case WEIGHTS, JOINT -> pose;
        };
    }

    private Pose travelling(Components own, Pose pose, Controller.Travel travel, double now, boolean isRewound) {
        UpAxis up = graph.display().up();
        Pose moved = Poses.withPosition(pose, travel.positionAt(now));
        Vector3d heading = travel.headingAt(now, isRewound, up);
        return heading == null
                ? moved
                : Poses.withRotation(
                        moved,
                        Aim.of(own, up, travel.forward()).along(heading, up.up().toJoml()));
    }

    private Pose tracking(int node, Pose pose, Controller.Track track, Placed above) {
        int target = graph.find(track.target());
        if (target == SceneGraph.NONE || graph.isWithin(target, node) || Poses.isSingular(above.world())) {
            return pose;
        }
        // Trackers that wait on each other in a ring are let go by aiming one at where its target is at rest.
        Placed frame = placed.get(graph.frameOf(target));
        Vector3d direction = frame == null
                ? graph.world(target).getTranslation(new Vector3d())
                : frame.world()
                        .transformPosition(driven(target, null).position().toJoml());
        if (direction
                .sub(above.world().transformPosition(pose.position().toJoml()))
                .equals(0, 0, 0)) {
            return pose;
        }
        UpAxis upAxis = graph.display().up();
        Aim aim = Aim.of(graph.components(node), upAxis, track.forward());
        return Poses.withRotation(
                pose,
                aim.along(
                        direction,
                        requireNonNullElse(track.up(), upAxis.up()).toJoml(),
                        above.world(),
                        above.rotation()));
    }
}
