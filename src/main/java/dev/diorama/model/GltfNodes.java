package dev.diorama.model;

import dev.diorama.geometry.Pose;
import dev.diorama.geometry.Quat;
import dev.diorama.geometry.Vec3;
import dev.diorama.scene.Camera;
import dev.diorama.scene.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Reads the nodes that a glTF shows, with their poses, parts and cameras. */
final class GltfNodes {
    private static final int BYTES_PER_NODE = 400;
    /** Exporters that invert matrices in floats leave this much in the last row. */
    private static final double AFFINE_TOLERANCE = 1e-4;

    private GltfNodes() {}

    static List<Model.Node> read(GltfValue gltf, GltfMeshes meshes, Loading loading) {
        if (gltf.get("nodes").items().isEmpty()) {
            return looseMeshes(gltf.get("meshes").items(), meshes, loading);
        }
        loading.limits().checkNodes(gltf.get("nodes").items().size());
        loading.reserve((long) BYTES_PER_NODE * gltf.get("nodes").items().size());
        GltfHierarchy hierarchy = new GltfHierarchy(gltf, loading);
        List<GltfValue> shown = hierarchy.shown();
        List<GltfValue> placed = shown.stream()
                .map(node -> node.get("mesh"))
                .filter(GltfValue::isPresent)
                .map(mesh -> mesh.resolve("meshes"))
                .toList();
        Map<Integer, List<Part>> parts = parts(placed, meshes, loading);
        List<Model.Node> nodes = new ArrayList<>();
        for (GltfValue node : shown) {
            warnOfUnread(node, loading);
            nodes.add(new Model.Node(
                    node.index(),
                    hierarchy.parent(node),
                    node.name(),
                    pose(node),
                    parts.getOrDefault((int) node.get("mesh").whole(-1), List.of()),
                    node.get("camera").isPresent() ? camera(node.get("camera").resolve("cameras"), loading) : null,
                    null,
                    null,
                    List.of()));
        }
        return List.copyOf(nodes);
    }

    /** A file with no nodes is a library of meshes. Each gets a node with its own index and name. */
    private static List<Model.Node> looseMeshes(List<GltfValue> all, GltfMeshes meshes, Loading loading) {
        loading.limits().checkNodes(all.size());
        Map<Integer, List<Part>> parts = parts(all, meshes, loading);
        return all.stream()
                .map(mesh -> new Model.Node(
                        mesh.index(),
                        GltfHierarchy.NO_PARENT,
                        mesh.name(),
                        Pose.IDENTITY,
                        parts.getOrDefault(mesh.index(), List.of()),
                        null,
                        null,
                        null,
                        List.of()))
                .toList();
    }

    private static Map<Integer, List<Part>> parts(List<GltfValue> placed, GltfMeshes meshes, Loading loading) {
        // Each part costs a scene about what a node does, and a small file can place one mesh of many parts many times.
        loading.limits()
                .checkNodes(placed.stream()
                        .mapToLong(mesh -> mesh.get("primitives").items().size())
                        .sum());
        return meshes.read(placed);
    }

    private static void warnOfUnread(GltfValue node, Loading loading) {
        if (node.get("skin").isPresent()) {
            loading.warn("Skins are ignored: their meshes keep the shape that they were bound in.");
        }
        if (node.extension("EXT_mesh_gpu_instancing").isPresent()) {
            loading.warn("GPU instancing is ignored: each such mesh is drawn once, at its node.");
        }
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
