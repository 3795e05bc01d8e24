package dev.diorama.model;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Skin;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/**
 * A model file as read: at rest, in the file's own axes.
 *
 * @param up the axis that points up in the file, or null if its format does not say
 * @param nodes parents before their children, siblings in the file's order
 * @param triangles as drawn: a mesh counts once for each node that uses it, as do {@code lines} and {@code points}.
 *     Collision geometry counts neither here nor in {@code bounds}
 * @param bounds exact, around the vertices in use
 * @param variants the names of its sets of materials
 * @param warnings what the file holds that is not shown as its author meant
 */
public record Model(
        ModelFormat format,
        @Nullable UpAxis up,
        List<Node> nodes,
        long triangles,
        long lines,
        long points,
        @Nullable Aabb bounds,
        List<Clip> animations,
        List<String> variants,
        List<String> warnings) {

    /** Gives each node that is not hidden, with its matrix at rest. With {@code turnsYToZ}, the file's Y becomes Z. */
    public void forEachShown(Matrix4dc above, boolean turnsYToZ, BiConsumer<Node, Matrix4d> visitor) {
        Matrix4d top = new Matrix4d(above);
        if (turnsYToZ) {
            top.mul(new Matrix4d(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1));
        }
        Map<Integer, Matrix4d> worlds = new HashMap<>(Map.of(-1, top));
        for (Node node : nodes) {
            Matrix4d parent = worlds.get(node.parent());
            if (parent != null && node.notes().visible()) {
                Matrix4d world = parent.mul(node.pose().toMatrix(), new Matrix4d());
                worlds.put(node.index(), world);
                visitor.accept(node, world);
            }
        }
    }

    /**
     * A node of the file.
     *
     * @param index its index in the file; GPU instances count on from the last of those
     * @param parent its parent's index in the file, or -1 at the top
     * @param weights of its morph targets, at rest
     * @param variants by the name of a material variant, the parts that it has in place of {@code parts}
     * @param robot null unless the file is a robot's
     */
    public record Node(
            int index,
            int parent,
            @Nullable String name,
            Pose pose,
            List<Part> parts,
            @Nullable Camera camera,
            @Nullable Light light,
            @Nullable Skin skin,
            List<Double> weights,
            Notes notes,
            Map<String, List<Part>> variants,
            @Nullable RobotPiece robot) {

        /** A node that does no more than place its parts. */
        public static Node plain(int index, int parent, @Nullable String name, Pose pose, List<Part> parts) {
            return new Node(index, parent, name, pose, parts, null, null, null, List.of(), Notes.NONE, Map.of(), null);
        }

        public static Node ofRobot(
                int index, int parent, @Nullable String name, Pose pose, List<Part> parts, RobotPiece piece) {
            return new Node(index, parent, name, pose, parts, null, null, null, List.of(), Notes.NONE, Map.of(), piece);
        }

        /** With its value at rest. */
        public @Nullable Joint joint() {
            return robot instanceof RobotPiece.OfLink link ? link.joint() : null;
        }
    }

    /**
     * What a file says of a node beside what it draws.
     *
     * @param data JSON
     */
    public record Notes(
            boolean visible, List<String> tags, @Nullable String data) {
        public static final Notes NONE = new Notes(true, List.of(), null);
    }
}
