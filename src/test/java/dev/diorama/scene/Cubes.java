package dev.diorama.scene;

import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.scene.change.PoseColumns;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.slot.Tuning;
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

    /** For a graph that has no log, and so needs no ids. */
    public static void setPoses(
            SceneGraph graph, int[] nodes, double[] positions, double[] rotations, double[] scales) {
        graph.writer().setPoses(nodes, new PoseColumns(null, positions, rotations, scales, null));
    }

    /** Has a small scene take the ways of a large one: for even seeds it is renumbered, for some it is swept in parallel, and some leave their trees worn. */
    static Tuning tuning(int seed) {
        return new Tuning(
                seed % 3 == 0 ? 1 : Integer.MAX_VALUE,
                seed % 2 == 0 ? 1 : Tuning.DEFAULT.fewestForOrder(),
                seed % 5 == 1 ? 1 : Integer.MAX_VALUE);
    }
}
