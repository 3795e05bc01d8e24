package dev.diorama.web.wire.mesh;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Limits;
import dev.diorama.scene.content.ContentIndex;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The opaque names of meshes in draw lists: the content's hash; for a simplified mesh, a tilde and its level; and for a
 * stretched shape its three factors.
 */
public final class MeshNames {
    private static final Pattern LEVEL = Pattern.compile("^([^_~]*)~([1-9]\\d?)(?=_|$)");

    private MeshNames() {}

    public static String of(SizedMesh geometry) {
        Vec3 scale = geometry.scale();
        String hash = geometry.mesh().hash();
        return geometry.isStretched() ? hash + "_" + scale.x() + "_" + scale.y() + "_" + scale.z() : hash;
    }

    /** 0 for a mesh in full. */
    public static int levelOf(String name) {
        Matcher level = LEVEL.matcher(name);
        return level.find() ? Integer.parseInt(level.group(2)) : 0;
    }

    /** The mesh that a name stands for, or is a level of, if the scene has it. */
    public static @Nullable SizedMesh find(String name, ContentIndex content) {
        String[] parts = LEVEL.matcher(name).replaceFirst("$1").split("_", -1);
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
