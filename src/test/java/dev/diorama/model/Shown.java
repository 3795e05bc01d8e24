package dev.diorama.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Curve;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.scene.component.Part;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Where the vertices of a model's visible nodes are, with skins and morph targets applied. */
record Shown(List<Vector3d> vertices) {
    static Shown atRest(Model model) {
        return of(model, List.of(), 0);
    }

    /** In the first clip. */
    static Shown at(Model model, double time) {
        return of(model, model.animations().get(0).channels(), time);
    }

    static Model.Node node(Model model, String name) {
        return model.nodes().stream()
                .filter(node -> name.equals(node.name()))
                .findFirst()
                .orElseThrow();
    }

    /** The least corner, then the greatest. */
    void assertBounds(double tolerance, double... expected) {
        Vector3d min = vertices.stream().reduce(new Vector3d(Double.MAX_VALUE), (a, b) -> new Vector3d(a).min(b));
        Vector3d max = vertices.stream().reduce(new Vector3d(-Double.MAX_VALUE), (a, b) -> new Vector3d(a).max(b));
        assertThat(new double[] {min.x, min.y, min.z, max.x, max.y, max.z})
                .containsExactly(expected, within(tolerance));
    }

    /** That these are its vertices, in any order and any number of times. */
    void assertVertices(double tolerance, List<Vector3d> expected) {
        assertThat(vertices)
                .allMatch(vertex -> expected.stream().anyMatch(other -> other.distance(vertex) < tolerance));
        assertThat(expected)
                .allMatch(vertex -> vertices.stream().anyMatch(other -> other.distance(vertex) < tolerance));
    }

    private static Shown of(Model model, List<Clip.Channel> channels, double time) {
        Map<Integer, Matrix4d> worlds = Posed.worlds(model, channels, time);
        Set<Integer> hidden = new HashSet<>();
        List<Vector3d> vertices = new ArrayList<>();
        for (Model.Node node : model.nodes()) {
            if (!node.notes().visible() || hidden.contains(node.parent())) {
                hidden.add(node.index());
                continue;
            }
            MeshPose pose = new MeshPose(joints(node, worlds), weights(node, channels, time));
            Matrix4d world = node.skin() == null ? worlds.get(node.index()) : new Matrix4d();
            for (Part part : node.parts()) {
                Mesh mesh = part.geometry().mesh();
                DoubleBuffer xyz = mesh.extras().rig() == null ? mesh.positions() : mesh.positionsIn(pose);
                for (int i = 0; i < xyz.limit(); i += 3) {
                    vertices.add(world.transformPosition(new Vector3d(xyz.get(i), xyz.get(i + 1), xyz.get(i + 2))));
                }
            }
        }
        return new Shown(vertices);
    }

    private static double[] joints(Model.Node node, Map<Integer, Matrix4d> worlds) {
        int count = node.skin() == null ? 0 : node.skin().joints().size();
        double[] joints = new double[count * Matrices.STRIDE];
        for (int i = 0; i < count; i++) {
            Matrix4d joint = new Matrix4d(worlds.get(node.skin().joints().get(i)));
            Matrices.store(joint.mul(node.skin().inverseBinds().get(i).toMatrix()), joints, i * Matrices.STRIDE);
        }
        return joints;
    }

    private static double[] weights(Model.Node node, List<Clip.Channel> channels, double time) {
        return channels.stream()
                .filter(channel ->
                        channel.node() == node.index() && channel.curve().path() == Curve.Path.WEIGHTS)
                .map(channel -> channel.curve().sample(time))
                .findFirst()
                .orElse(node.weights().stream().mapToDouble(Double::doubleValue).toArray());
    }
}
