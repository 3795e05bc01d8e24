package dev.diorama.scene;

import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The volume of a node's kind around its subtree. For a node that is one item, it is what culling tests. */
public final class SubtreeVolume {
    private SubtreeVolume() {}

    /** Null if the subtree has no geometry. It looks at every part below the node. */
    public static @Nullable Volume of(SpatialIndex index, int top) {
        List<Volume> parts = new ArrayList<>();
        for (int node = top; node != SceneGraph.NONE; node = index.next(node, top)) {
            for (int part = 0; part < index.partCount(node); part++) {
                parts.add(index.volume(node, part, index.geometryMatrix(node)));
            }
        }
        if (parts.isEmpty() || (parts.size() == 1 && index.partCount(top) == 1)) {
            return parts.isEmpty() ? null : parts.get(0);
        }
        Volume.Kind kind = index.volumeKind(top);
        Matrix4d axes =
                new Matrix4d().rotation((kind == Volume.Kind.OBB ? index.worldRotation(top) : Quat.IDENTITY).toJoml());
        double[] centered = centeredBox(parts, axes);
        Volume.Oriented box = Volume.Oriented.of(centered, 0, axes);
        return switch (kind) {
            case OBB -> box;
            case BOX -> new Volume.Box(box.center(), new Vec3(centered[3], centered[4], centered[5]));
            case SPHERE ->
                new Volume.Sphere(
                        box.center(),
                        parts.stream()
                                .mapToDouble(part -> farthest(part, box.center()))
                                .max()
                                .orElseThrow());
        };
    }

    /** In the space of {@code axes}. */
    private static double[] centeredBox(List<Volume> parts, Matrix4dc axes) {
        double[] centered = new double[Boxes.STRIDE];
        for (int i = 0; i < 3; i++) {
            Vector3d axis = axes.getColumn(i, new Vector3d());
            double low = Double.POSITIVE_INFINITY;
            double high = Double.NEGATIVE_INFINITY;
            for (Volume part : parts) {
                double middle = axis.dot(part.center().toJoml());
                double reach = part.reachAlong(axis.x, axis.y, axis.z);
                low = Math.min(low, middle - reach);
                high = Math.max(high, middle + reach);
            }
            centered[i] = (low + high) / 2;
            centered[3 + i] = (high - low) / 2;
        }
        return centered;
    }

    /** No point of the volume is farther from {@code from}. */
    private static double farthest(Volume part, Vec3 from) {
        Vector3d offset = part.center().toJoml().sub(from.toJoml());
        return part instanceof Volume.Sphere sphere
                ? offset.length() + sphere.radius()
                : offset.absolute()
                        .add(part.reachAlong(1, 0, 0), part.reachAlong(0, 1, 0), part.reachAlong(0, 0, 1))
                        .length();
    }
}
