package dev.diorama.model;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Skin;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Role;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Completes a model of any format by counting and measuring what its nodes draw. */
public final class ModelTally {
    /** Some seconds' work. Only meshes that may reach past the bounds found so far count towards it. */
    private static final long MOST_MEASURED_VERTICES = 2_000_000_000;

    /** Deforming a vertex takes as long as measuring this many. */
    private static final int DEFORMING_COST = 20;

    private final Map<Primitive, Long> counts = new EnumMap<>(Primitive.class);
    private final double[] bounds = Boxes.newEmpty();
    private long measuredVertices;

    private ModelTally() {}

    public static Model model(
            ModelFormat format, @Nullable UpAxis up, List<Model.Node> nodes, List<Clip> animations, Loading loading) {
        return model(format, up, nodes, animations, List.of(), loading);
    }

    public static Model model(
            ModelFormat format,
            @Nullable UpAxis up,
            List<Model.Node> nodes,
            List<Clip> animations,
            List<String> variants,
            Loading loading) {
        ModelTally tally = new ModelTally();
        Int2ObjectMap<Matrix4d> worlds = new Int2ObjectOpenHashMap<>();
        for (Model.Node node : nodes) {
            Matrix4d world = node.pose().toMatrix();
            Joint joint = node.joint();
            if (joint != null && joint.value() != null) {
                joint.move(world, joint.value());
            }
            if (node.parent() >= 0) {
                worlds.get(node.parent()).mul(world, world);
            }
            worlds.put(node.index(), world);
            checkRange(node, Matrices.pack(world));
        }
        IntSet unseen = new IntOpenHashSet();
        for (Model.Node node : nodes) {
            if (unseen.contains(node.parent())
                    || (node.robot() instanceof RobotPiece.OfGeometry geometry && geometry.role() == Role.COLLISION)) {
                unseen.add(node.index());
                continue;
            }
            // Joints put a skin in its place, whatever its own node's transform is.
            tally.add(
                    node,
                    Matrices.pack(node.skin() == null ? worlds.get(node.index()) : new Matrix4d()),
                    restPose(node, worlds));
        }
        Aabb bounds = Boxes.toAabb(tally.bounds, 0);
        if (bounds == null) {
            loading.warn("The model has nothing to draw.");
        }
        return new Model(
                format,
                up,
                nodes,
                tally.counts.getOrDefault(Primitive.TRIANGLES, 0L),
                tally.counts.getOrDefault(Primitive.LINES, 0L),
                tally.counts.getOrDefault(Primitive.POINTS, 0L),
                bounds,
                animations,
                variants,
                loading.warnings());
    }

    private static @Nullable MeshPose restPose(Model.Node node, Int2ObjectMap<Matrix4d> worlds) {
        Skin skin = node.skin();
        if (skin == null && node.weights().stream().allMatch(weight -> weight == 0)) {
            return null;
        }
        double[] joints = new double[skin == null ? 0 : skin.joints().size() * Matrices.STRIDE];
        for (int i = 0; skin != null && i < skin.joints().size(); i++) {
            Matrix4d joint = skin.inverseBinds().get(i).toMatrix();
            Matrices.store(worlds.get((int) skin.joints().get(i)).mul(joint, joint), joints, i * Matrices.STRIDE);
        }
        return new MeshPose(
                joints, node.weights().stream().mapToDouble(Double::doubleValue).toArray());
    }

    private void add(Model.Node node, double[] world, @Nullable MeshPose pose) {
        for (Part part : node.parts()) {
            Mesh mesh = part.geometry().mesh();
            counts.merge(mesh.primitive(), (long) mesh.primitiveCount(), Long::sum);
            double[] stretched = new double[Matrices.STRIDE];
            part.geometry().stretch(world, 0, stretched, 0);
            if (pose != null) {
                spend((long) DEFORMING_COST * mesh.vertexCount() + pose.jointCount());
            }
            measure(pose == null ? mesh : mesh.deformed(pose), stretched);
        }
        if (!Boxes.isEmpty(bounds, 0)) {
            checkRange(node, bounds);
        }
    }

    private void measure(Mesh mesh, double[] world) {
        Aabb local = mesh.bounds();
        if (local == null) {
            return;
        }
        double[] centered = new double[Boxes.STRIDE];
        double[] reach = new double[Boxes.STRIDE];
        Boxes.storeCentered(local, centered, 0);
        Boxes.transform(centered, 0, world, 0, reach, 0);
        if (Boxes.contains(bounds, 0, reach, 0)) {
            return;
        }
        spend(mesh.vertexCount());
        mesh.includeIn(bounds, world);
    }

    private void spend(long vertices) {
        measuredVertices += vertices;
        if (measuredVertices > MOST_MEASURED_VERTICES) {
            throw Refusal.tooLarge("The model places its meshes so often that it draws over " + MOST_MEASURED_VERTICES
                    + " vertices. Split it into several files.");
        }
    }

    private static void checkRange(Model.Node node, double[] numbers) {
        for (double number : numbers) {
            if (!Limits.isUsable(number)) {
                throw Refusal.invalid("The model's node " + node.index() + " is scaled or moved beyond ±"
                        + Limits.LARGEST_NUMBER + ".");
            }
        }
    }
}
