package dev.diorama.geometry.mesh;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.rig.MeshPose;
import org.jspecify.annotations.Nullable;

/**
 * A mesh stretched along its axes by positive factors. Boxes of every size share one unit mesh this way, so they take
 * no memory of their own and are drawn in one call.
 *
 *
 */
public record SizedMesh(Mesh mesh, Vec3 scale) {

    public static SizedMesh of(Mesh mesh) {
        return new SizedMesh(mesh, Vec3.ONE);
    }

    public boolean isStretched() {
        return !scale.equals(Vec3.ONE);
    }

    public @Nullable Aabb bounds() {
        return stretched(mesh.bounds());
    }

    /** See {@link Mesh#reach}. */
    public @Nullable Aabb reach(@Nullable MeshPose pose) {
        return stretched(mesh.reach(pose));
    }

    private @Nullable Aabb stretched(@Nullable Aabb unit) {
        if (unit == null || !isStretched()) {
            return unit;
        }
        return new Aabb(
                Vec3.of(unit.min().toJoml().mul(scale.toJoml())),
                Vec3.of(unit.max().toJoml().mul(scale.toJoml())));
    }

    /** Writes the packed matrix that takes the unstretched mesh to where {@code world} takes this one. */
    public void stretch(double[] world, int at, double[] dest, int destAt) {
        for (int row = 0; row < 3; row++) {
            dest[destAt + row] = world[at + row] * scale.x();
            dest[destAt + 3 + row] = world[at + 3 + row] * scale.y();
            dest[destAt + 6 + row] = world[at + 6 + row] * scale.z();
            dest[destAt + 9 + row] = world[at + 9 + row];
        }
    }

    /** The mesh with the stretch applied to its vertices. */
    public Mesh baked() {
        return isStretched() ? mesh.scaled(scale) : mesh;
    }
}
