package dev.diorama.scene;

import dev.diorama.geometry.Shape;
import dev.diorama.geometry.ShapeKind;
import java.util.Map;

/** The built-in unit cube, for scenes in which the geometry does not matter. */
public final class Cubes {
    public static final Components UNIT = withMesh(new MeshRef.BuiltIn(new Shape(ShapeKind.BOX, Map.of())));

    private Cubes() {}

    public static Components withMesh(MeshRef mesh) {
        Components.Builder components = Components.NONE.toBuilder();
        components.mesh = mesh;
        return components.build();
    }
}
