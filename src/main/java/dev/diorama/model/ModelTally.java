package dev.diorama.model;

import dev.diorama.animation.Clip;
import dev.diorama.geometry.Aabb;
import dev.diorama.geometry.Boxes;
import dev.diorama.geometry.Matrices;
import dev.diorama.geometry.Mesh;
import dev.diorama.geometry.Primitive;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.Part;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;

/** Completes a model of any format by counting and measuring what its nodes draw. */
final class ModelTally {
    /** Some seconds' work. Only meshes that may reach past the bounds found so far count towards it. */
    private static final long MOST_MEASURED_VERTICES = 2_000_000_000;

    private final Map<Primitive, Long> counts = new EnumMap<>(Primitive.class);
    private final double[] bounds = Boxes.newEmpty();
    private long measuredVertices;

    private ModelTally() {}

    static Model model(List<Model.Node> nodes, List<Clip> animations, Loading loading) {
        ModelTally tally = new ModelTally();
        Int2ObjectMap<Matrix4d> worlds = new Int2ObjectOpenHashMap<>();
        for (Model.Node node : nodes) {
            Matrix4d world = node.pose().toMatrix();
            if (node.parent() >= 0) {
                worlds.get(node.parent()).mul(world, world);
            }
            worlds.put(node.index(), world);
            tally.add(node, Matrices.pack(world));
        }
        Aabb bounds = Boxes.toAabb(tally.bounds, 0);
        if (bounds == null) {
            loading.warn("The model has nothing to draw.");
        }
        return new Model(
                nodes,
                tally.counts.getOrDefault(Primitive.TRIANGLES, 0L),
                tally.counts.getOrDefault(Primitive.LINES, 0L),
                tally.counts.getOrDefault(Primitive.POINTS, 0L),
                bounds,
                animations,
                loading.warnings());
    }

    private void add(Model.Node node, double[] world) {
        checkRange(node, world);
        for (Part part : node.parts()) {
            Mesh mesh = part.geometry().mesh();
            counts.merge(mesh.primitive(), (long) mesh.primitiveCount(), Long::sum);
            double[] stretched = new double[Matrices.STRIDE];
            part.geometry().stretch(world, 0, stretched, 0);
            measure(mesh, stretched);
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
        measuredVertices += mesh.vertexCount();
        if (measuredVertices > MOST_MEASURED_VERTICES) {
            throw Refusal.tooLarge("The model places its meshes so often that it draws over " + MOST_MEASURED_VERTICES
                    + " vertices. Split it into several files.");
        }
        mesh.includeIn(bounds, world);
    }

    private static void checkRange(Model.Node node, double[] numbers) {
        for (double number : numbers) {
            if (Math.abs(number) > Limits.LARGEST_NUMBER) {
                throw Refusal.invalid("The model's node " + node.index() + " is scaled or moved beyond ±"
                        + Limits.LARGEST_NUMBER + ".");
            }
        }
    }
}
