package dev.diorama.physics.form;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.scene.tiles.Tiled;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one node has that collides, in its own space.
 *
 * @param shape a built-in shape that is solid, which {@code meshes} then leaves out
 * @param pose how the meshes are deformed
 * @param tiled a tiled model that may have triangles, which only an obstacle uses
 */
public record Geometry(
        @Nullable Shape shape,
        UpAxis up,
        List<SizedMesh> meshes,
        @Nullable MeshPose pose,
        boolean isHollow,
        Tiled.@Nullable Whole tiled) {
    /** With the shape as the triangles that it is drawn with. */
    public Geometry asMeshes() {
        return shape == null
                ? this
                : new Geometry(
                        null,
                        up,
                        Stream.concat(Stream.of(shape.geometry(up)), meshes.stream())
                                .toList(),
                        pose,
                        isHollow,
                        tiled);
    }

    /** Without its points and lines. */
    public List<SizedMesh> surfaces() {
        return meshes.stream()
                .filter(sized -> sized.mesh().primitive() == Primitive.TRIANGLES)
                .toList();
    }

    public boolean hasSurface() {
        return shape != null || !surfaces().isEmpty();
    }
}
