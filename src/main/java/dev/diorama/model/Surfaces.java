package dev.diorama.model;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.material.Material;
import dev.diorama.scene.component.Part;

/** The materials of meshes whose files give them none. */
public final class Surfaces {
    private static final Material PLAIN =
            Material.PLAIN.toBuilder().doubleSided(true).build();
    private static final Material WHITE =
            Material.WHITE.toBuilder().doubleSided(true).build();

    private Surfaces() {}

    /** Both sides show, since scans and exports often have faces that are turned inside out. */
    public static Material of(Mesh mesh) {
        return mesh.colors() == null ? PLAIN : WHITE;
    }

    public static Part part(Mesh mesh) {
        return new Part(SizedMesh.of(mesh), of(mesh));
    }

    /** The roughness whose highlight is as wide as that of a Blinn-Phong exponent. */
    public static double roughness(double shininess) {
        return Math.sqrt(Math.sqrt(2 / (Math.max(0, shininess) + 2)));
    }
}
