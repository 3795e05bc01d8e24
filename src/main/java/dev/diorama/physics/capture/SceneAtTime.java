package dev.diorama.physics.capture;

import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.physics.form.Geometry;
import dev.diorama.query.Links;
import dev.diorama.query.QueryLimits;
import dev.diorama.query.Scope;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Role;
import dev.diorama.scene.tiles.Tiled;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The solid geometry of a scene at one time. It is good while the scene is locked. */
final class SceneAtTime {
    /** A skin's matrices change by rounding when its node moves, which must not count as another form. */
    private static final double POSE_GRID = 0x1p-20;

    final SceneGraph graph;
    final SpatialIndex index;
    final Scope scope;
    private final Links links;
    private final Map<Integer, Boolean> driven = new HashMap<>();

    SceneAtTime(SceneGraph graph, double time, QueryLimits limits) {
        this.graph = graph;
        this.index = graph.at(time);
        this.scope = new Scope(graph, time, Selection.COLLIDING, true, limits);
        this.links = new Links(index);
    }

    /** The link of a robot at or above the node, or else the node itself. */
    int linkOf(int node) {
        return links.linkOf(node);
    }

    /** Whether a controller, a clip or another joint may move the node or an ancestor. */
    boolean isDriven(int node) {
        IntArrayList path = new IntArrayList();
        int at = graph.isAnimated() ? node : SceneGraph.ROOT;
        for (; at != SceneGraph.ROOT && !driven.containsKey(at); at = graph.frameOf(at)) {
            path.add(at);
        }
        boolean isDriven = driven.getOrDefault(at, false);
        while (!path.isEmpty()) {
            at = path.popInt();
            Components own = graph.components(at);
            Joint joint = own.get(Joint.TYPE);
            isDriven |= own.has(Controllers.TYPE) || own.playback() != null || (joint != null && joint.mimic() != null);
            driven.put(at, isDriven);
        }
        return isDriven;
    }

    /** In the space of the node's {@linkplain SpatialIndex#worldMatrix world matrix}; null if it has none. */
    @Nullable
    Geometry geometry(int node) {
        int count = scope.partCount(node);
        if (count == 0) {
            return null;
        }
        Components own = graph.components(node);
        boolean isHollow = own.has(Role.HOLLOW)
                || (own.origin() != null
                        && graph.components(graph.find(own.origin().placer())).has(Role.HOLLOW));
        Shape shape = own.mesh() instanceof MeshRef.BuiltIn builtIn
                        && !builtIn.shape().kind().isGuide()
                        && (!isHollow || builtIn.shape().kind() == ShapeKind.PLANE)
                ? builtIn.shape()
                : null;
        List<SizedMesh> meshes = index.parts(node).subList(shape == null ? 0 : 1, count).stream()
                .map(Part::geometry)
                .filter(sized -> sized.mesh().primitiveCount() > 0)
                .toList();
        MeshPose pose = index.meshPoseInNode(node);
        Tiled.Whole tiled = index.parts(node).subList(0, count).stream()
                .flatMap(part -> part.tiled() instanceof Tiled.Whole whole ? Stream.of(whole) : Stream.empty())
                .filter(whole -> !whole.tileset().hasOnlyPoints())
                .findFirst()
                .orElse(null);
        return shape == null && meshes.isEmpty()
                ? null
                : new Geometry(
                        shape, graph.display().up(), meshes, pose == null ? null : rounded(pose), isHollow, tiled);
    }

    private static MeshPose rounded(MeshPose pose) {
        return new MeshPose(
                DoubleStream.of(pose.joints)
                        .map(number -> Math.rint(number / POSE_GRID) * POSE_GRID + 0.0)
                        .toArray(),
                pose.weights.clone());
    }
}
