package dev.diorama.scene.component;

import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.material.Material;

/** One mesh in one material. A node draws one part, or several if it comes from a model. */
public record Part(SizedMesh geometry, Material material) {
    /** How many pixels wide its points or lines are drawn; 0 for a surface. */
    public double stroke() {
        return switch (geometry.mesh().primitive()) {
            case POINTS -> material.pointSize();
            case LINES -> material.lineWidth();
            case TRIANGLES -> material.wireframe() ? material.lineWidth() : 0;
        };
    }
}
