package dev.diorama.scene.component;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.material.Material;
import dev.diorama.scene.tiles.Tiled;
import org.jspecify.annotations.Nullable;

/**
 * One mesh in one material. A node draws one part, or several if it comes from a model.
 *
 * @param tiled null unless the mesh only stands in for a tiled model, or for a piece of one
 */
public record Part(
        SizedMesh geometry, Material material, @Nullable Tiled tiled) {
    public Part(SizedMesh geometry, Material material) {
        this(geometry, material, null);
    }

    public static Part of(Tiled.Whole model) {
        return new Part(SizedMesh.of(model.standIn()), Material.WHITE, model);
    }

    /** How many primitives of a kind it draws. */
    public int count(Primitive kind) {
        Mesh mesh = geometry.mesh();
        return mesh.primitive() != kind
                ? 0
                : tiled instanceof Tiled.Item item ? item.primitives() : mesh.primitiveCount();
    }
    /** How many pixels wide its points or lines are drawn; 0 for a surface. */
    public double stroke() {
        return switch (geometry.mesh().primitive()) {
            case POINTS -> material.pointSize();
            case LINES -> material.lineWidth();
            case TRIANGLES -> material.wireframe() ? material.lineWidth() : 0;
        };
    }
}
