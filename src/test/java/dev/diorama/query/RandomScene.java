package dev.diorama.query;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Metadata;
import dev.diorama.scene.component.Role;
import dev.diorama.scene.component.Zone;
import dev.diorama.view.TestScene;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A seeded hierarchy with shear, mirrors and zero scales, and every node's triangles in the world as a plain list. */
final class RandomScene {
    static final QueryLimits LIMITS = new QueryLimits(1_000_000, 1_000_000, Duration.ofSeconds(30));

    private static final int NODES = 50;
    private static final int MESHES = 4;

    final SceneGraph graph = new SceneGraph(Instant.EPOCH);
    final Random random;

    /** Three corners each, relative to {@link #center}. A line or a point repeats its last. */
    final Map<String, List<Vector3d[]>> shapes = new TreeMap<>();

    /** Every third scene lies at map coordinates. */
    final Vector3dc center;

    final double rounding;

    RandomScene(int seed) {
        random = new Random(seed * 7919L);
        center = seed % 3 == 2 ? new Vector3d(500_000, 6_200_000, 30) : new Vector3d();
        rounding = seed % 3 == 2 ? 1e-6 : 1e-9;
        for (int mesh = 0; mesh < MESHES; mesh++) {
            graph.writer().setMesh("m" + mesh, mesh(mesh));
        }
        int top = graph.writer()
                .create("top", SceneGraph.ROOT, TestScene.at(center.x(), center.y(), center.z()), Components.NONE);
        for (int i = 0; i < NODES; i++) {
            // So many at the top that they get a child BVH.
            int parent = i < 20 ? top : graph.find("n" + random.nextInt(i));
            graph.writer().create("n" + i, parent, pose(i < 20 ? 3 : 1.5), components());
        }
        graph.writer().commit(1);
        IntStream.range(0, NODES).forEach(i -> shapes.put("n" + i, place(graph.find("n" + i))));
    }

    Scope scope(boolean includeHidden) {
        return new Scope(graph, 0, new Selection(Role.ALL, List.of()), includeHidden, LIMITS);
    }

    String anyNode() {
        return "n" + random.nextInt(NODES);
    }

    Vector3d vector(double size) {
        return new Vector3d(
                random.nextDouble(-size, size), random.nextDouble(-size, size), random.nextDouble(-size, size));
    }

    Vec3 toWorld(Vector3dc point) {
        return Vec3.of(point.add(center, new Vector3d()));
    }

    Vector3d fromWorld(Vec3 point) {
        return point.toJoml().sub(center);
    }

    boolean isWithin(String node, String top) {
        return graph.isWithin(graph.find(node), graph.find(top));
    }

    boolean isHidden(String node) {
        return shapes.keySet().stream()
                .anyMatch(above -> isWithin(node, above)
                        && !graph.components(graph.find(above)).visible());
    }

    boolean isMarked(String node) {
        return !graph.components(graph.find(node)).list(Metadata.TAGS).isEmpty();
    }

    /** All that a subtree has; if that is nothing, the point at its origin. */
    List<Vector3d[]> shapesOrOrigin(String top) {
        List<Vector3d[]> all = shapes.keySet().stream()
                .filter(node -> isWithin(node, top))
                .flatMap(node -> shapes.get(node).stream())
                .toList();
        Vector3d origin = fromWorld(graph.spatial().worldPosition(graph.find(top)));
        return all.isEmpty() ? List.<Vector3d[]>of(new Vector3d[] {origin, origin, origin}) : all;
    }

    /** Makes the node "zone" anew, sheared at random, and gives its matrix relative to {@link #center}. */
    Matrix4d placeZone(Zone zone) {
        if (graph.find("zone") != SceneGraph.NONE) {
            graph.writer().remove(graph.find("zone"));
        }
        Components.Builder components = Components.NONE.toBuilder();
        components.set(Zone.TYPE, zone);
        Pose pose = new Pose.Affine(Vec3.of(vector(4)), Vec3.of(vector(4)), Vec3.of(vector(4)), Vec3.of(vector(4)));
        graph.writer().create("zone", graph.find("top"), pose, components.build());
        graph.writer().commit(graph.revision() + 1);
        return graph.world(graph.find("zone")).translateLocal(center.negate(new Vector3d()));
    }

    boolean isSolid(String node) {
        return !(graph.components(graph.find(node)).mesh() instanceof MeshRef.Stored stored)
                || graph.meshes().get(stored.id()).mesh().primitive() == Primitive.TRIANGLES;
    }

    private MeshSource mesh(int number) {
        MeshMode mode = number == 0 ? MeshMode.POINTS : number == 1 ? MeshMode.LINES : MeshMode.TRIANGLES;
        DoubleArrayList positions = new DoubleArrayList();
        for (int item = 0; item < 14; item++) {
            Vector3d middle = vector(1);
            for (int corner = 0; corner < Math.min(number + 1, 3); corner++) {
                Vector3d point = vector(0.6).add(middle);
                positions.addElements(positions.size(), new double[] {point.x, point.y, point.z});
            }
        }
        return MeshSource.builder()
                .mode(mode)
                .positions(positions.toDoubleArray())
                .build();
    }

    private Pose pose(double spread) {
        Vec3 position = Vec3.of(vector(spread));
        Quat turn = random.nextInt(4) == 0
                ? Quat.IDENTITY
                : Quat.normalized(
                        random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
        return switch (random.nextInt(14)) {
            case 0, 1 -> new Pose.Affine(Vec3.of(vector(1)), Vec3.of(vector(1)), Vec3.of(vector(1)), position);
            case 2, 3, 4 -> new Pose.Trs(position, turn, Vec3.of(vector(2)));
            case 5, 6 -> new Pose.Trs(position, turn, new Vec3(-1, 1, 1));
            case 7 -> new Pose.Trs(position, turn, new Vec3(1, 0, 1));
            case 8 -> new Pose.Trs(position, turn, new Vec3(random.nextInt(2), 0, 0));
            default -> new Pose.Trs(position, turn, Vec3.ONE);
        };
    }

    private Components components() {
        Components.Builder components = Components.NONE.toBuilder();
        components.visible = random.nextInt(10) > 0;
        components.set(Role.HOLLOW, true);
        components.set(Metadata.TAGS, random.nextInt(4) == 0 ? List.of("marked") : List.of());
        int kind = random.nextInt(MESHES + 3);
        if (kind < MESHES) {
            components.mesh = new MeshRef.Stored("m" + kind);
        } else if (kind > MESHES) {
            components.mesh = new MeshRef.BuiltIn(new Shape(ShapeKind.BOX, Map.of("size", List.of(1.0, 2.0, 0.5))));
        }
        return components.build();
    }

    private List<Vector3d[]> place(int node) {
        SpatialIndex index = graph.spatial();
        if (index.partCount(node) == 0) {
            return List.of();
        }
        Mesh mesh = index.part(index.appearance(node), 0).geometry().baked();
        Matrix4d world = graph.world(node).translateLocal(center.negate(new Vector3d()));
        int corners = mesh.primitive().corners();
        return IntStream.range(0, mesh.primitiveCount())
                .mapToObj(item -> IntStream.range(0, 3)
                        .map(corner -> 3 * mesh.indices().get(item * corners + Math.min(corner, corners - 1)))
                        .mapToObj(at -> world.transformPosition(new Vector3d(
                                mesh.positions().get(at),
                                mesh.positions().get(at + 1),
                                mesh.positions().get(at + 2))))
                        .toArray(Vector3d[]::new))
                .toList();
    }
}
