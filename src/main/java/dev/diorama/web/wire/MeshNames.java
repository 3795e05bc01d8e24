package dev.diorama.web.wire;

import dev.diorama.geometry.Mesh;
import dev.diorama.geometry.SizedMesh;
import dev.diorama.geometry.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.scene.ContentIndex;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The opaque names of meshes in draw lists: the content's hash, and for a stretched shape its three factors. */
public final class MeshNames {
    private MeshNames() {}

    static String of(SizedMesh geometry) {
        Vec3 scale = geometry.scale();
        String hash = geometry.mesh().hash();
        return geometry.isStretched() ? hash + "_" + scale.x() + "_" + scale.y() + "_" + scale.z() : hash;
    }

    /** The mesh that a name stands for, if the scene has it. */
    public static @Nullable SizedMesh find(String name, ContentIndex content) {
        String[] parts = name.split("_", -1);
        Mesh mesh = content.mesh(parts[0]);
        if (mesh == null || parts.length == 1) {
            return mesh == null ? null : SizedMesh.of(mesh);
        }
        try {
            double[] factors = Stream.of(parts)
                    .skip(1)
                    .mapToDouble(Double::parseDouble)
                    .filter(factor -> factor > 0 && Limits.isUsable(factor / 2))
                    .toArray();
            return factors.length == 3 && parts.length == 4
                    ? new SizedMesh(mesh, new Vec3(factors[0], factors[1], factors[2]))
                    : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
