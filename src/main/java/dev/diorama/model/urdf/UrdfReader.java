package dev.diorama.model.urdf;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import dev.diorama.material.Slot;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelTally;
import dev.diorama.model.RobotPiece;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** Makes a robot's nodes: one for each link, and below it one for each visual and each collision. */
final class UrdfReader {
    private static final String VISUAL = "visual";
    private static final String COLLISION = "collision";
    private static final int BYTES_PER_NODE = 500;
    private static final int BYTES_PER_PART = 200;
    private static final double ROUNDING = 1e-12;

    private final Robot robot;
    private final Loading loading;
    private final UrdfMeshes meshes;
    private final UrdfMaterials materials;
    private final NodeIds ids;
    private final List<Model.Node> nodes = new ArrayList<>();
    private long partCount;

    private UrdfReader(Robot robot, PackageFiles files, Loading loading) {
        this.robot = robot;
        this.loading = loading;
        this.meshes = new UrdfMeshes(
                Stream.concat(forms(VISUAL), forms(COLLISION))
                        .filter(UrdfReader::isMesh)
                        .map(mesh -> mesh.text("filename"))
                        .toList(),
                files,
                loading);
        this.materials = new UrdfMaterials(robot, files, loading);
        this.ids = new NodeIds(robot.links().stream().map(Robot.Member::name).toList());
    }

    static Model read(Robot robot, PackageFiles files, Loading loading) {
        return new UrdfReader(robot, files, loading).model();
    }

    private Model model() {
        // What was left out does not count: a robot whose collision meshes are all missing must still be in the way.
        boolean hasCollisions = forms(COLLISION)
                .anyMatch(form -> isMesh(form) ? meshOf(form) != null : Primitives.read(form, loading) != null);
        UrdfJoints joints = new UrdfJoints(robot, loading);
        Map<String, Integer> indices = new HashMap<>();
        for (Robot.Member member : robot.links()) {
            String id = ids.ofLink(member.name());
            int link = add(
                    indices.getOrDefault(member.parent(), -1),
                    member.name(),
                    member.joint() == null ? Pose.IDENTITY : originOf(member.joint()),
                    List.of(),
                    joints.link(id, member.joint()));
            indices.put(member.name(), link);
            addGeometry(link, id + ":" + VISUAL, member.link().all(VISUAL), hasCollisions ? Role.VISUAL : null);
            addGeometry(link, id + ":" + COLLISION, member.link().all(COLLISION), Role.COLLISION);
        }
        return ModelTally.model(UrdfFormat.FORMAT, UpAxis.Z, List.copyOf(nodes), List.of(), loading);
    }

    /** The meshes and primitives of all visuals, or of all collisions. */
    private Stream<Tag> forms(String kind) {
        return robot.links().stream()
                .flatMap(member -> member.link().all(kind).stream())
                .flatMap(element -> Stream.ofNullable(formOf(element)));
    }

    private @Nullable Tag formOf(Tag element) {
        Tag geometry = element.first("geometry");
        if (geometry == null || geometry.children().size() != 1) {
            loading.warn(element.subject()
                    + (geometry == null || geometry.children().isEmpty()
                            ? " has no geometry."
                            : " has several shapes in its geometry. As in ROS, only the first counts."));
        }
        return geometry == null || geometry.children().isEmpty()
                ? null
                : geometry.children().get(0);
    }

    private static boolean isMesh(Tag form) {
        return form.name().equals("mesh");
    }

    /** Null if it draws nothing. */
    private @Nullable MeshFile meshOf(Tag form) {
        MeshFile mesh = meshes.get(form.text("filename"));
        return mesh == null || mesh.pieces().isEmpty() ? null : mesh;
    }

    /** One that is left out keeps its number, so that the others' ids stay when it turns up. */
    private void addGeometry(int link, String stem, List<Tag> elements, @Nullable Role role) {
        for (int i = 0; i < elements.size(); i++) {
            Tag element = elements.get(i);
            Tag form = formOf(element);
            if (form != null && isMesh(form)) {
                addMesh(link, ids.free(stem + ":" + i), element, form, role);
            } else if (form != null) {
                addPrimitive(link, ids.free(stem + ":" + i), element, form, role);
            }
        }
    }

    private UrdfMaterials.@Nullable Paint paintOf(Tag element) {
        return element.name().equals(VISUAL) ? materials.of(element) : null;
    }

    private void addMesh(int link, String id, Tag element, Tag form, @Nullable Role role) {
        MeshFile mesh = meshOf(form);
        if (mesh == null) {
            return;
        }
        UrdfMaterials.Paint paint = mesh.hasColors() ? null : paintOf(element);
        Pose.Trs origin = originOf(element);
        Pose.Trs pose = new Pose.Trs(origin.position(), origin.rotation(), scaleOf(form));
        RobotPiece piece = new RobotPiece.OfGeometry(id, role, null, null);
        if (mesh.pieces().size() == 1) {
            mesh.pieces()
                    .forEach((place, parts) ->
                            add(link, element.optional("name"), times(pose, place), painted(parts, paint), piece));
            return;
        }
        int group = add(link, element.optional("name"), pose, List.of(), piece);
        mesh.pieces()
                .forEach((place, parts) -> add(
                        group,
                        null,
                        times(Pose.IDENTITY, place),
                        painted(parts, paint),
                        new RobotPiece.OfGeometry(ids.free(id + ":" + (nodes.size() - group - 1)), null, null, null)));
    }

    private List<Part> painted(List<Part> parts, UrdfMaterials.@Nullable Paint paint) {
        return paint == null
                ? parts
                : parts.stream().map(part -> materials.painted(part, paint)).toList();
    }

    /**
     * A built-in shape is exact in queries, but its colour is a material of the node's, which the placer's cannot override, and
     * it takes no texture from a file. So one that is only seen, or has a texture, is drawn as any mesh of the file is.
     */
    private void addPrimitive(int link, String id, Tag element, Tag form, @Nullable Role role) {
        Shape shape = Primitives.read(form, loading);
        if (shape == null) {
            return;
        }
        List<Part> parts = painted(List.of(new Part(shape.geometry(UpAxis.Z), Material.PLAIN)), paintOf(element));
        Material material = parts.get(0).material();
        RobotPiece piece = role == Role.VISUAL || material.texture(Slot.COLOR) != null
                ? new RobotPiece.OfGeometry(id, role, null, null)
                : new RobotPiece.OfGeometry(
                        id, role, shape, material.equals(Material.PLAIN) ? null : colored(material.color()));
        add(link, element.optional("name"), originOf(element), parts, piece);
    }

    private static MaterialOverride colored(Color color) {
        return new MaterialOverride(color, null, null, null, null, null, null, null, null, null, null, null, null);
    }

    private int add(int parent, @Nullable String name, Pose pose, List<Part> parts, RobotPiece piece) {
        partCount += parts.size();
        loading.limits().checkNodes(Math.max(nodes.size() + 1L, partCount));
        loading.reserve(BYTES_PER_NODE + (long) BYTES_PER_PART * parts.size());
        nodes.add(Model.Node.ofRobot(nodes.size(), parent, name, pose, parts, piece));
        return nodes.size() - 1;
    }

    private static Pose times(Pose.Trs pose, Pose.Affine place) {
        if (place.toMatrix().equals(new Matrix4d(), 0)) {
            return pose;
        }
        Matrix4d product = pose.toMatrix().mul(place.toMatrix());
        Pose.Trs trs = Poses.decompose(product, ROUNDING);
        return trs != null ? trs : Pose.Affine.of(product);
    }

    private static Vec3 scaleOf(Tag mesh) {
        if (mesh.optional("scale") == null) {
            return Vec3.ONE;
        }
        double[] scale = mesh.numbers("scale", 3, 1);
        return scale.length == 1 ? new Vec3(scale[0], scale[0], scale[0]) : new Vec3(scale[0], scale[1], scale[2]);
    }

    private static Pose.Trs originOf(Tag element) {
        Tag origin = element.first("origin");
        return origin == null
                ? Pose.IDENTITY
                : new Pose.Trs(origin.vector("xyz", Vec3.ZERO), rotationOf(origin), Vec3.ONE);
    }

    /** Roll, pitch and yaw turn about the fixed X, Y and Z, in that order. */
    private static Quat rotationOf(Tag origin) {
        if (origin.optional("quat_xyzw") != null) {
            double[] q = origin.numbers("quat_xyzw", 4, 4);
            if (Arrays.stream(q).allMatch(part -> part == 0)) {
                throw origin.fault("has a quaternion of length 0");
            }
            return Quat.normalized(q[0], q[1], q[2], q[3]);
        }
        Vec3 rpy = origin.vector("rpy", Vec3.ZERO);
        return Quat.of(turn(0, 0, 1, rpy.z()).mul(turn(0, 1, 0, rpy.y())).mul(turn(1, 0, 0, rpy.x())));
    }

    /** StrictMath, since an upgrade tells an edited pose from the file's by comparing them, on any machine. */
    private static Quaterniond turn(int x, int y, int z, double angle) {
        double sine = StrictMath.sin(angle / 2);
        return new Quaterniond(x * sine, y * sine, z * sine, StrictMath.cos(angle / 2));
    }
}
