package dev.diorama.edit;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Puppet;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.model.Model;
import dev.diorama.model.RobotPiece;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** What a model file gives each of its nodes. Placing a model and loading a stored scene both ask here. */
public final class ModelOrigins {
    private static final double HALF_ROOT = Math.sqrt(0.5);
    private static final Set<ShapeKind> AXIAL = Set.of(ShapeKind.CYLINDER, ShapeKind.CAPSULE);

    private final Model model;
    private final Map<Integer, Model.Node> nodes = new HashMap<>();

    /** By a node's index, and then a clip's. */
    private final Map<Integer, Map<Integer, Puppet.Role>> roles = new HashMap<>();

    public ModelOrigins(Model model) {
        this.model = model;
        model.nodes().forEach(node -> nodes.put(node.index(), node));
        for (Clip clip : model.animations()) {
            clip.channels().stream()
                    .collect(Collectors.groupingBy(
                            Clip.Channel::node,
                            Collectors.mapping(Clip.Channel::curve, Collectors.toUnmodifiableList())))
                    .forEach((node, curves) -> roles.computeIfAbsent(node, unseen -> new HashMap<>())
                            .put(clip.index(), new Puppet.Role(curves, clip.duration())));
        }
    }

    /** For the node with this index in the file, under a placer that has its model set. */
    public Components.Origin of(SceneGraph graph, int placer, int index) {
        Model.Node node = nodes.get(index);
        if (node == null) {
            return new Components.Origin(graph.id(placer), index, List.of());
        }
        if (shapeOf(node) != null) {
            return new Components.Origin(graph.id(placer), index, List.of());
        }
        String variant = graph.components(placer).terms().variant();
        List<Part> parts = variant == null ? node.parts() : node.variants().getOrDefault(variant, node.parts());
        Map<Integer, Puppet.Role> own = roles.getOrDefault(index, Map.of());
        if (own.isEmpty() && node.skin() == null && node.weights().isEmpty()) {
            return new Components.Origin(graph.id(placer), index, parts);
        }
        return new Components.Origin(
                graph.id(placer),
                index,
                parts,
                new Puppet(node.skin(), node.weights(), own, quarter(turn(graph, placer, node))));
    }

    /** The node's pose at rest, turned to the scene's up axis if it is at the top of the file. */
    Pose pose(SceneGraph graph, int placer, Model.Node node) {
        Shape shape = shapeOf(node);
        if (shape != null && AXIAL.contains(shape.kind()) && graph.display().up() == UpAxis.Y) {
            // A shape's axis is the scene's up axis, and the file means Z.
            Quaterniond upright =
                    Poses.rotation(node.pose()).toJoml().mul(quarter(1).toJoml());
            return Poses.withRotation(node.pose(), Quat.of(upright));
        }
        int turn = turn(graph, placer, node);
        if (turn == 0) {
            return node.pose();
        }
        if (node.pose() instanceof Pose.Trs trs) {
            return new Pose.Trs(
                    turned(trs.position(), turn),
                    Quat.of(quarter(turn).toJoml().mul(trs.rotation().toJoml())),
                    trs.scale());
        }
        Pose.Affine matrix = (Pose.Affine) node.pose();
        return new Pose.Affine(
                turned(matrix.xAxis(), turn),
                turned(matrix.yAxis(), turn),
                turned(matrix.zAxis(), turn),
                turned(matrix.position(), turn));
    }

    private static @Nullable Shape shapeOf(Model.Node node) {
        return node.robot() instanceof RobotPiece.OfGeometry geometry ? geometry.shape() : null;
    }

    /** Quarter turns about X: 1 from Y up to Z up, and −1 back. */
    private int turn(SceneGraph graph, int placer, Model.Node node) {
        UpAxis scene = graph.display().up();
        UpAxis file = requireNonNullElse(graph.components(placer).terms().up(), requireNonNullElse(model.up(), scene));
        return node.parent() >= 0 || file == scene ? 0 : scene == UpAxis.Z ? 1 : -1;
    }

    private static Quat quarter(int turn) {
        return turn == 0 ? Quat.IDENTITY : Quat.normalized(turn * HALF_ROOT, 0, 0, HALF_ROOT);
    }

    /** Exact, which a quaternion's product would not be. */
    private static Vec3 turned(Vec3 vector, int turn) {
        return new Vec3(vector.x(), 0 - turn * vector.z(), 0 + turn * vector.y());
    }
}
