package dev.diorama.scene;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Limits;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Spatial;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** What a scene graph must answer, with nothing clever: a map of nodes, and everything recomputed with JOML. */
final class PlainScene {
    /** The id that stands for the top level. */
    static final String TOP = "";

    record Node(String parent, Pose pose, Components components, long writtenAt) {}

    /** A node with all that follows from the others. */
    static final class Solved {
        final List<String> children = new ArrayList<>();
        Matrix4d world = new Matrix4d();
        MaterialOverride material = MaterialOverride.NONE;
        List<Part> parts = List.of();
        Aabb bounds;
        Aabb visibleBounds;
        boolean hidden;
        boolean neverCulled;
        int depth;
        // Upper bounds of the scale and the distance along the path, which is what rounding errors grow with.
        double stretch = 1;
        double reach;

        double tolerance() {
            return 1e-11 * (stretch + reach);
        }
    }

    /** In the order in which the nodes got their parents, which is the order of siblings. */
    final Map<String, Node> nodes = new LinkedHashMap<>();

    final Map<String, MeshSource> meshes = new HashMap<>();

    PlainScene copy() {
        PlainScene copy = new PlainScene();
        copy.nodes.putAll(nodes);
        copy.meshes.putAll(meshes);
        return copy;
    }

    boolean isWithin(String id, String top) {
        String at = id;
        while (!at.equals(top) && !at.equals(TOP)) {
            at = nodes.get(at).parent();
        }
        return at.equals(top);
    }

    boolean overflows() {
        return solve().values().stream()
                .flatMapToDouble(node -> Arrays.stream(node.world.get(new double[16])))
                .anyMatch(entry -> Math.abs(entry) > Limits.LARGEST_NUMBER);
    }

    /** Every node and {@link #TOP}, by id. */
    Map<String, Solved> solve() {
        Map<String, Solved> solved = new LinkedHashMap<>();
        solved.put(TOP, new Solved());
        nodes.keySet().forEach(id -> solved.put(id, new Solved()));
        nodes.forEach((id, node) -> solved.get(node.parent()).children.add(id));
        solveBelow(solved.get(TOP), solved);
        return solved;
    }

    private void solveBelow(Solved parent, Map<String, Solved> solved) {
        for (String id : parent.children) {
            Solved child = solved.get(id);
            inherit(nodes.get(id), parent, child);
            for (Part part : child.parts) {
                child.bounds = union(child.bounds, around(vertices(part, child.world)));
            }
            child.visibleBounds = child.hidden ? null : child.bounds;
            solveBelow(child, solved);
            parent.bounds = union(parent.bounds, child.bounds);
            parent.visibleBounds = union(parent.visibleBounds, child.visibleBounds);
        }
    }

    private void inherit(Node node, Solved parent, Solved child) {
        Components own = node.components();
        Matrix4d local = node.pose().toMatrix();
        Vector3d scale = local.getScale(new Vector3d());
        Solved frame = own.has(Spatial.PIN_WORLD) ? new Solved() : parent;
        child.world = new Matrix4d(frame.world).mul(local);
        child.stretch =
                frame.stretch * (node.pose() instanceof Pose.Trs ? scale.get(scale.maxComponent()) : scale.length());
        child.reach = frame.reach
                + frame.stretch * local.getTranslation(new Vector3d()).length();
        child.depth = parent.depth + 1;
        child.hidden = parent.hidden || !own.visible();
        child.neverCulled = parent.neverCulled || own.has(Spatial.NEVER_CULLED);
        child.material =
                own.material() == null ? parent.material : own.material().over(parent.material);
        child.parts = ownParts(own).stream()
                .filter(part -> part.geometry().mesh().primitiveCount() > 0)
                .map(part -> new Part(part.geometry(), child.material.applyTo(part.material())))
                .toList();
    }

    private List<Part> ownParts(Components own) {
        if (own.mesh() instanceof MeshRef.BuiltIn builtIn) {
            return List.of(new Part(builtIn.shape().geometry(UpAxis.Y), Material.PLAIN));
        }
        if (own.mesh() instanceof MeshRef.Stored stored) {
            return List.of(new Part(SizedMesh.of(meshes.get(stored.id()).mesh()), Material.PLAIN));
        }
        return own.origin() == null ? List.of() : own.origin().parts();
    }

    static List<Vector3d> vertices(Part part, Matrix4d world) {
        DoubleBuffer positions = part.geometry().mesh().positions();
        int[] indices = new int[part.geometry().mesh().indices().remaining()];
        part.geometry().mesh().indices().get(indices);
        Vector3d scale = part.geometry().scale().toJoml();
        return IntStream.of(indices)
                .mapToObj(i -> new Vector3d(positions.get(i * 3), positions.get(i * 3 + 1), positions.get(i * 3 + 2)))
                .map(vertex -> world.transformPosition(vertex.mul(scale)))
                .toList();
    }

    static Aabb around(List<Vector3d> points) {
        Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
        Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
        for (Vector3d point : points) {
            min.min(point);
            max.max(point);
        }
        return new Aabb(Vec3.of(min), Vec3.of(max));
    }

    private static Aabb union(Aabb a, Aabb b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        return a.union(b);
    }
}
