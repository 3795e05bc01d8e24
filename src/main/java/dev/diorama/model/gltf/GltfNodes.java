package dev.diorama.model.gltf;

import dev.diorama.animation.Skin;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.gltf.data.GltfAccessors;
import dev.diorama.model.gltf.data.GltfValue;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.Part;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Reads the nodes that a glTF shows, with all that they carry. */
final class GltfNodes {

    private static final int BYTES_PER_NODE = 400;
    /** Exporters that invert matrices in floats leave this much in the last row. */
    private static final double AFFINE_TOLERANCE = 1e-4;

    private final GltfValue gltf;
    private final GltfAccessors accessors;
    private final GltfMeshes meshes;
    private final GltfExtras extras;
    private final Loading loading;
    private final List<Model.Node> nodes = new ArrayList<>();
    private int nextIndex;
    private long placedParts;

    private GltfNodes(GltfValue gltf, GltfAccessors accessors, GltfMeshes meshes, GltfExtras extras, Loading loading) {
        this.gltf = gltf;
        this.accessors = accessors;
        this.meshes = meshes;
        this.extras = extras;
        this.loading = loading;
        nextIndex = gltf.get("nodes").items().size();
    }

    static List<Model.Node> read(
            GltfValue gltf, GltfAccessors accessors, GltfMeshes meshes, GltfExtras extras, Loading loading) {
        GltfNodes reader = new GltfNodes(gltf, accessors, meshes, extras, loading);
        if (gltf.get("nodes").items().isEmpty()) {
            reader.addLooseMeshes();
        } else {
            reader.addScene();
        }
        return List.copyOf(reader.nodes);
    }

    private void addScene() {
        loading.limits().checkNodes(nextIndex);
        loading.reserve((long) BYTES_PER_NODE * nextIndex);
        GltfHierarchy hierarchy = new GltfHierarchy(gltf, loading);
        List<GltfValue> shown = hierarchy.shown();
        BitSet isShown = new BitSet();
        shown.forEach(node -> isShown.set(node.index()));
        GltfSkins skins = new GltfSkins(accessors, isShown::get, loading);
        Map<Integer, GltfMeshes.Parts> partsByMesh = parts(shown.stream()
                .map(node -> node.get("mesh"))
                .filter(GltfValue::isPresent)
                .map(mesh -> mesh.resolve("meshes"))
                .toList());
        for (GltfValue node : shown) {
            GltfMeshes.Parts parts =
                    partsByMesh.getOrDefault((int) node.get("mesh").whole(-1), GltfMeshes.Parts.NONE);
            add(node, hierarchy.parent(node), parts, skins.of(node, parts.usual()));
        }
    }

    /** An instanced node draws nothing itself; each instance becomes a child that does. */
    private void add(GltfValue node, int parent, GltfMeshes.Parts drawn, @Nullable Skin skin) {
        List<Part> parts = drawn.usual();
        Camera camera =
                node.get("camera").isPresent() ? camera(node.get("camera").resolve("cameras"), loading) : null;
        Light light = GltfLights.of(node, gltf, loading);
        List<Double> weights = parts.isEmpty()
                ? List.of()
                : weights(
                        node.get("weights").isPresent()
                                ? node
                                : node.get("mesh").resolve("meshes"),
                        parts);
        GltfInstances instances = new GltfInstances(node, accessors);
        if (parts.isEmpty() || instances.count() == 0) {
            nodes.add(new Model.Node(
                    node.index(),
                    parent,
                    node.name(),
                    pose(node),
                    parts,
                    camera,
                    light,
                    skin,
                    weights,
                    extras.of(node),
                    drawn.variants(),
                    null));
            return;
        }
        nodes.add(new Model.Node(
                node.index(),
                parent,
                node.name(),
                pose(node),
                List.of(),
                camera,
                light,
                null,
                List.of(),
                extras.of(node),
                Map.of(),
                null));
        loading.limits().checkNodes((long) nextIndex + instances.count());
        countParts((instances.count() - 1L) * parts.size());
        loading.reserve((long) BYTES_PER_NODE * instances.count());
        for (Pose pose : instances.poses()) {
            nodes.add(new Model.Node(
                    nextIndex++,
                    node.index(),
                    null,
                    pose,
                    parts,
                    null,
                    null,
                    skin,
                    weights,
                    Model.Notes.NONE,
                    drawn.variants(),
                    null));
        }
    }

    /** A file with no nodes is a library of meshes. Each gets a node with its own index and name. */
    private void addLooseMeshes() {
        List<GltfValue> all = gltf.get("meshes").items();
        loading.limits().checkNodes(all.size());
        Map<Integer, GltfMeshes.Parts> partsByMesh = parts(all);
        for (GltfValue mesh : all) {
            GltfMeshes.Parts drawn = partsByMesh.getOrDefault(mesh.index(), GltfMeshes.Parts.NONE);
            List<Part> parts = drawn.usual();
            nodes.add(new Model.Node(
                    mesh.index(),
                    GltfHierarchy.NO_PARENT,
                    mesh.name(),
                    Pose.IDENTITY,
                    parts,
                    null,
                    null,
                    null,
                    weights(mesh, parts),
                    Model.Notes.NONE,
                    drawn.variants(),
                    null));
        }
    }

    private Map<Integer, GltfMeshes.Parts> parts(List<GltfValue> placed) {
        countParts(placed.stream()
                .mapToLong(mesh -> mesh.get("primitives").items().size())
                .sum());
        return meshes.read(placed);
    }

    /** Each part costs a scene about what a node does, and a small file can place one mesh of many parts many times. */
    private void countParts(long parts) {
        placedParts += parts;
        loading.limits().checkNodes(placedParts);
    }

    /** One for each morph target, whatever the file lists. */
    private List<Double> weights(GltfValue owner, List<Part> parts) {
        int targets = parts.stream()
                .map(part -> part.geometry().mesh().extras().rig())
                .mapToInt(rig -> rig == null ? 0 : rig.targets().size())
                .max()
                .orElse(0);
        loading.reserve(24L * targets);
        List<GltfValue> given = owner.get("weights").items();
        return IntStream.range(0, targets)
                .mapToObj(i -> i < given.size() ? given.get(i).number() : 0)
                .toList();
    }

    private static Pose pose(GltfValue node) {
        GltfValue matrix = node.get("matrix");
        if (matrix.isPresent()) {
            double[] m = matrix.numbers(new double[16]);
            if (Math.abs(m[3]) + Math.abs(m[7]) + Math.abs(m[11]) + Math.abs(m[15] - 1) > AFFINE_TOLERANCE) {
                throw matrix.invalid("is not affine: its last row must be 0, 0, 0, 1");
            }
            return Pose.Affine.of(new Matrix4d().set(m));
        }
        double[] q = node.get("rotation").numbers(0, 0, 0, 1);
        return new Pose.Trs(
                vector(node.get("translation").numbers(0, 0, 0)),
                node.get("rotation").blamedFor(() -> Quat.normalized(q[0], q[1], q[2], q[3])),
                vector(node.get("scale").numbers(1, 1, 1)));
    }

    private static Vec3 vector(double[] xyz) {
        return new Vec3(xyz[0], xyz[1], xyz[2]);
    }

    /** A camera that can show nothing is not worth the whole model. */
    private static @Nullable Camera camera(GltfValue camera, Loading loading) {
        boolean orthographic = camera.get("type").text().equals("orthographic");
        GltfValue settings = camera.get(orthographic ? "orthographic" : "perspective");
        double extent = orthographic
                ? 2 * Math.abs(settings.get("ymag").number(0))
                : Math.toDegrees(settings.get("yfov").number(0));
        if (extent <= 0 || (!orthographic && extent >= 180)) {
            loading.warn(camera.path() + " has no usable field of view, and is left out.");
            return null;
        }
        double near = settings.get("znear").number(0);
        double far = settings.get("zfar").number(0);
        return new Camera(
                orthographic ? new Camera.Orthographic(extent) : new Camera.Perspective(extent),
                near > 0 ? near : null,
                far > Math.max(0, near) ? far : null,
                false);
    }
}
