package dev.diorama.scene.component;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.VertexExtras;
import dev.diorama.geometry.rig.MorphTarget;
import dev.diorama.geometry.rig.Rig;
import java.nio.FloatBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Squares that face the camera. They are a mesh of points with sizes, and their velocities are its one morph target,
 * so that moving them takes one number.
 *
 * @param time the scene time at which they are at their positions; null until the write that brings them says when
 * @param lifetime the seconds after which they start again; null to fly on
 */
public record Particles(
        Mesh mesh, @Nullable Double time, @Nullable Double lifetime) {
    public static final ComponentType<Particles> TYPE = ComponentType.<Particles>of(
                    "particles", ComponentType.Trait.BULKY, ComponentType.Trait.LIVE)
            .animatingIf(Particles::move);

    /** Takes over arrays of fitting lengths: for each particle 3 numbers, 1, 3 or 4, and 3. */
    public static Mesh mesh(
            double[] positions, float[] sizes, float @Nullable [] colors, float @Nullable [] velocities) {
        Rig rig = velocities == null ? null : Rig.morphing(List.of(new MorphTarget(velocities, null)));
        return MeshSource.builder()
                .mode(MeshMode.POINTS)
                .positions(positions)
                .colors(colors)
                .extras(new VertexExtras(null, null, sizes, rig))
                .build()
                .mesh();
    }

    public FloatBuffer sizes() {
        return requireNonNull(mesh.extras().sizes());
    }

    public @Nullable FloatBuffer velocities() {
        Rig rig = mesh.extras().rig();
        return rig == null ? null : rig.targets().get(0).positions();
    }

    public boolean move() {
        return mesh.extras().rig() != null;
    }

    /** For how long they have been flying. */
    public double ageAt(double sceneTime) {
        double age = sceneTime - requireNonNullElse(time, sceneTime);
        return lifetime == null ? age : age - lifetime * Math.floor(age / lifetime);
    }
}
