package dev.diorama.model.fbx;

import dev.diorama.animation.Curve;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.fbx.file.FbxFile;
import dev.diorama.model.fbx.motion.Effort;
import dev.diorama.model.fbx.motion.FbxStack;
import dev.diorama.model.fbx.motion.FbxStack.Target;
import dev.diorama.model.fbx.motion.FbxValues;
import dev.diorama.model.fbx.motion.Samples;
import dev.diorama.model.gltf.data.GlbBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/** Samples an FBX's animations into the linear keys of poses and morph weights. */
final class FbxAnimations {
    /** How far a sampled position may stray, in metres. */
    private static final double STRAY = 1e-5;

    private static final double WEIGHT_STRAY = 5e-4;
    private static final int BYTES_PER_POSE = 280;

    /** In its sample, and twice in the curve that is made of them. */
    private static final int BYTES_PER_WEIGHT = 3 * Double.BYTES;

    private record Take(FbxStack stack, Map<FbxNode, Samples<FbxPose>> poses) {}

    private final FbxFile file;
    private final FbxHierarchy hierarchy;
    private final Effort effort;
    private final Loading loading;
    private final List<Take> takes = new ArrayList<>();
    private final Set<FbxNode> moved = new HashSet<>();
    private final Set<FbxNode> sheared = new HashSet<>();

    FbxAnimations(FbxFile file, FbxHierarchy hierarchy, Effort effort, Loading loading) {
        this.file = file;
        this.hierarchy = hierarchy;
        this.effort = effort;
        this.loading = loading;
        for (FbxStack stack : FbxStack.all(file, effort, loading)) {
            takes.add(new Take(stack, poses(stack)));
            warnOfOtherTargets(stack);
        }
    }

    /** Whether the node moves and is sheared, which takes two nodes: an animation cannot drive a matrix. */
    boolean needsTwoNodes(FbxNode node) {
        return moved.contains(node)
                && (sheared.contains(node) || !node.restPose().joins());
    }

    boolean moves(FbxNode node) {
        return moved.contains(node);
    }

    /** @param outerNodes the index of the first of two nodes, for those that need them */
    void write(GlbBuilder glb, Map<FbxNode, Integer> outerNodes, Map<FbxNode, FbxMorphs> morphs) {
        for (Take take : takes) {
            ObjectNode animation = GlbBuilder.object().put("name", take.stack().name());
            take.poses().forEach((node, samples) -> {
                Integer outer = outerNodes.get(node);
                if (outer != null) {
                    curves(node, samples, FbxPose::outer).forEach(curve -> glb.channel(animation, outer, curve));
                }
                curves(node, samples, outer == null ? FbxPose::joined : FbxPose::inner)
                        .forEach(curve -> glb.channel(animation, node.index, curve));
            });
            morphs.forEach((node, shapes) ->
                    curves(take.stack(), shapes).forEach(curve -> glb.channel(animation, node.index, curve)));
            if (animation.has("channels")) {
                glb.add("animations", animation);
            }
        }
    }

    private Map<FbxNode, Samples<FbxPose>> poses(FbxStack stack) {
        Map<FbxNode, Samples<FbxPose>> poses = new LinkedHashMap<>();
        Set<FbxNode> rescaled = new HashSet<>();
        double distance = STRAY / file.metresPerUnit();
        for (FbxNode node : hierarchy.nodes()) {
            effort.spend(FbxNode.POSE_PROPERTIES.size());
            if (rescaled.contains(node.scaledBy()) || rescales(stack, node)) {
                rescaled.add(node);
            }
            List<Target> inputs = new ArrayList<>();
            FbxNode.POSE_PROPERTIES.forEach(property -> inputs.add(new Target(node.model, property)));
            for (FbxNode above = node.undoneParent();
                    above != null && rescaled.contains(above);
                    above = above.scaledBy()) {
                inputs.add(new Target(above.model, FbxNode.SCALING));
            }
            if (inputs.stream().noneMatch(stack::drives)) {
                continue;
            }
            boolean ancestorsScale = rescaled.contains(node.undoneParent());
            Samples<FbxPose> samples = new Samples<>(
                    stack,
                    stack.breaks(inputs),
                    file.framesPerSecond(),
                    values -> node.pose(values, ancestorsScale),
                    BYTES_PER_POSE,
                    (from, to, share, actual) -> actual.liesBetween(from, to, share, distance),
                    loading);
            poses.put(node, samples);
            moved.add(node);
            if (!samples.values().stream().allMatch(FbxPose::joins)) {
                sheared.add(node);
            }
        }
        return poses;
    }

    private static boolean rescales(FbxStack stack, FbxNode node) {
        Target scale = new Target(node.model, FbxNode.SCALING);
        return stack.drives(scale) && changes(stack, scale);
    }

    private static boolean changes(FbxStack stack, Target target) {
        return stack.varies(target)
                || !stack.at(stack.start())
                        .vector(target.object(), target.property(), 1)
                        .equals(FbxValues.REST.vector(target.object(), target.property(), 1), 1e-6);
    }

    /** A curve for each part of the pose that leaves its rest; the position's if none does, to keep the clip's length. */
    private static List<Curve> curves(FbxNode node, Samples<FbxPose> samples, Function<FbxPose, Pose.Trs> part) {
        List<Curve> curves = new ArrayList<>();
        for (Curve.Path path : List.of(Curve.Path.POSITION, Curve.Path.ROTATION, Curve.Path.SCALE)) {
            Function<FbxPose, double[]> numbers = pose -> numbers(part.apply(pose), path);
            double[] rest = numbers.apply(node.restPose());
            if (!samples.values().stream().allMatch(pose -> near(numbers.apply(pose), rest))) {
                curves.add(samples.curve(path, numbers));
            }
        }
        return curves.isEmpty()
                ? List.of(samples.curve(Curve.Path.POSITION, pose -> numbers(part.apply(pose), Curve.Path.POSITION)))
                : curves;
    }

    private List<Curve> curves(FbxStack stack, FbxMorphs morphs) {
        List<Target> inputs = morphs.inputs();
        effort.spend(inputs.size());
        if (inputs.stream().noneMatch(stack::drives)) {
            return List.of();
        }
        Samples<double[]> samples = new Samples<>(
                stack,
                stack.breaks(inputs),
                file.framesPerSecond(),
                values -> {
                    effort.spend(morphs.shapes().size());
                    return morphs.weights(values);
                },
                (long) BYTES_PER_WEIGHT * morphs.shapes().size(),
                (from, to, share, actual) -> IntStream.range(0, actual.length)
                        .allMatch(i -> Math.abs(from[i] + share * (to[i] - from[i]) - actual[i]) <= WEIGHT_STRAY),
                loading);
        return List.of(samples.curve(Curve.Path.WEIGHTS, Function.identity()));
    }

    private void warnOfOtherTargets(FbxStack stack) {
        for (Target target : stack.targets()) {
            // Exporters repeat each blend shape's curve on a property of its geometry.
            boolean played = target.object().type().equals("Geometry")
                    || FbxNode.POSE_PROPERTIES.contains(target.property())
                    || target.property().equals(FbxMorphs.PERCENT)
                    || target.object().type().equals("AnimationLayer");
            if (!played && stack.varies(target)) {
                loading.warn("The animation of " + Refusal.quote(target.property())
                        + " is left out: only poses and morph weights are played.");
            }
        }
    }

    private static double[] numbers(Pose.Trs pose, Curve.Path path) {
        Quat q = pose.rotation();
        Vec3 v = path == Curve.Path.POSITION ? pose.position() : pose.scale();
        return path == Curve.Path.ROTATION
                ? new double[] {q.x(), q.y(), q.z(), q.w()}
                : new double[] {v.x(), v.y(), v.z()};
    }

    /** Keys are floats, and properties doubles. */
    private static boolean near(double[] numbers, double[] rest) {
        double tolerance = 2e-7 * Arrays.stream(rest).map(Math::abs).max().orElse(0);
        return IntStream.range(0, rest.length).allMatch(i -> Math.abs(numbers[i] - rest[i]) <= tolerance);
    }
}
