package dev.diorama.scene;

import static dev.diorama.scene.Invariants.require;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Repeat;
import dev.diorama.geometry.array.NumberArrays;
import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Billboard;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Lod;
import dev.diorama.scene.component.Spatial;
import dev.diorama.scene.component.Switch;
import dev.diorama.view.TestScene;
import dev.diorama.view.Viewer;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.junit.jupiter.api.Test;

/** Random scenes with controllers, volumes, levels of detail, switches and billboards, edited between the checks. */
class LivelyScenePropertyTest {
    private static final double SPREAD = 12;
    private static final double TOLERANCE = 1e-7;

    private final List<Integer> nodes = new ArrayList<>();
    private SceneGraph graph;
    private Random random;
    private RandomValues values;
    private int top;
    private int drawn;
    private int culled;

    @Test
    void everyTimeAgreesWithPlainArithmeticAndCullsByEachItemsOwnVolume() {
        for (int seed = 0; seed < 25 * Integer.getInteger("seeds", 1); seed++) {

            build(seed);
            for (int step = 0; step < 8; step++) {
                edit();
                double time = random.nextDouble(-1, 5);
                try {
                    checkPoses(time);
                    checkCulling(time);
                } catch (AssertionError failure) {
                    throw new AssertionError("Seed " + seed + ", step " + step, failure);
                }
            }
            assertThat(graph.numbering() > 0).as("renumbered").isEqualTo(seed % 2 == 0);
        }
        assertThat(List.of(drawn, culled)).as("the views both show and cull").allMatch(count -> count > 500);
    }

    private void build(int seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        values = new RandomValues(random, 15);
        graph = new SceneGraph(Instant.EPOCH, Cubes.tuning(seed));
        RandomValues.MESH_IDS.forEach(id -> graph.writer().setMesh(id, values.mesh()));
        top = graph.writer().create("top", SceneGraph.ROOT, Pose.IDENTITY, Components.NONE);
        nodes.clear();
        for (int i = 0; i < 200; i++) {
            nodes.add(graph.writer().create("n" + i, anyParent(), values.pose(SPREAD), components()));
        }
        // A reader of the scene as it is before the commit must leave nothing behind that names the old handles.
        graph.at(0);
    }

    /** A few nodes get most of the children, so that there are child BVHs. */
    private int anyParent() {
        return nodes.isEmpty() || values.oneIn(3)
                ? top
                : nodes.get(random.nextInt(values.oneIn(2) ? Math.min(3, nodes.size()) : nodes.size()));
    }

    private Components components() {
        Components.Builder own = values.components().toBuilder();
        own.origin = null;
        own.set(Spatial.NEVER_CULLED, values.oneIn(80));
        own.set(Spatial.VOLUME, values.oneIn(6) ? values.oneOf(List.of(Volume.Kind.values())) : null);
        own.set(Lod.TYPE, values.oneIn(25) ? new Lod(List.of(SPREAD, 2 * SPREAD)) : null);
        own.set(Switch.TYPE, values.oneIn(40) ? new Switch("n" + random.nextInt(200)) : null);
        own.set(
                Billboard.TYPE,
                values.oneIn(15) ? new Billboard(values.oneOf(List.of(Billboard.Mode.values())), null) : null);
        if (values.oneIn(12)) {
            Curve path = new Curve(
                    Curve.Path.POSITION,
                    Curve.Interpolation.LINEAR,
                    new double[] {0, 4},
                    random.doubles(6, -3 * SPREAD, 3 * SPREAD).toArray());
            own.set(Controllers.TYPE, List.of(new Controller(new Controller.Keyframes(path, Repeat.CLAMP), 1, 0)));
        } else if (values.oneIn(12)) {
            own.set(Controllers.TYPE, List.of(new Controller(new Controller.Spin(new Vec3(0, 0, 1), 40), 2, 1)));
        }
        return own.build();
    }

    private void edit() {
        for (int left = random.nextInt(12); left > 0; left--) {
            int node = values.oneOf(nodes);
            int parent = anyParent();
            switch (random.nextInt(4)) {
                case 0 -> graph.writer().setComponents(node, components());
                case 1 -> graph.writer().reparent(node, graph.isWithin(parent, node) ? top : parent);
                default -> graph.writer().setPose(node, values.pose(SPREAD));
            }
        }
        if (values.oneIn(3)) {
            graph.writer().setPose(top, TestScene.at(1, 0, 0));
            graph.at(0);
            graph.writer().setPose(top, Pose.IDENTITY);
        }
        graph.writer().commit(graph.revision() + 1);
        top = graph.find("top");
        for (int i = 0; i < nodes.size(); i++) {
            nodes.set(i, graph.find("n" + i));
        }
    }

    private void checkPoses(double time) {
        SpatialIndex index = graph.at(time);
        Posing posing = new Posing(graph, time);
        Map<Integer, Matrix4d> worlds = new HashMap<>(Map.of(top, new Matrix4d()));
        Map<Integer, Aabb> bounds = new HashMap<>();
        for (int node = graph.firstChild(top); node != SceneGraph.NONE; node = graph.nextInSubtree(node, top)) {
            Matrix4d world = new Matrix4d(
                            worlds.get(graph.components(node).has(Spatial.PIN_WORLD) ? top : graph.parent(node)))
                    .mul(local(node, time));
            worlds.put(node, world);
            require(
                    index.worldMatrix(node).equals(world, TOLERANCE)
                            && posing.world(node).equals(world, TOLERANCE),
                    "matrix of",
                    node);
            for (int part = 0; part < index.partCount(node); part++) {
                Aabb box = PlainScene.around(PlainScene.vertices(index.part(index.appearance(node), part), world));
                for (int holder = node; holder != SceneGraph.ROOT; holder = graph.parent(holder)) {
                    bounds.merge(holder, box, Aabb::union);
                }
            }
        }
        for (int node : worlds.keySet()) {
            Aabb actual = index.bounds(node);
            Aabb expected = bounds.get(node);
            require(
                    expected == null
                            ? actual == null
                            : actual.min().toJoml().equals(expected.min().toJoml(), TOLERANCE)
                                    && actual.max()
                                            .toJoml()
                                            .equals(expected.max().toJoml(), TOLERANCE),
                    "bounds of",
                    node);
        }
    }

    private Matrix4d local(int node, double time) {
        Pose pose = graph.pose(node);
        List<Controller> controllers = graph.components(node).list(Controllers.TYPE);
        if (controllers.isEmpty()) {
            return pose.toMatrix();
        }
        if (controllers.get(0).motion() instanceof Controller.Keyframes keys) {
            double[] ends = NumberArrays.array(keys.curve().values());
            return pose.toMatrix()
                    .setTranslation(new Vector3d(ends)
                            .lerp(new Vector3d(ends[3], ends[4], ends[5]), Math.max(0, Math.min(time / 4, 1))));
        }
        Quaterniond rotation = Poses.rotation(pose).toJoml();
        return new Matrix4d()
                .rotate(rotation)
                .rotateZ(Math.toRadians(40 * (2 * time + 1)))
                .rotate(rotation.conjugate())
                .mul(pose.toMatrix())
                .setTranslation(pose.position().toJoml());
    }

    /** Holds the list against the one with culling off, of which it must be those whose volume is outside no plane. */
    private void checkCulling(double time) {
        Vec3 eye = values.vector(2 * SPREAD);
        Vec3 normal = values.vector(1);
        Plane clip = Plane.normalized(normal.x(), normal.y(), normal.z(), -SPREAD);
        ViewRequest view = new ViewRequest(
                null,
                eye,
                values.vector(SPREAD),
                null,
                null,
                null,
                0.5,
                5 * SPREAD,
                300,
                200,
                null,
                null,
                List.of(clip),
                CullOptions.NONE,
                Selection.SHOWN);
        DrawList list = new Viewer().drawList(graph, time, view, new DrawItems());
        Set<String> listed = new HashSet<>();
        IntStream.range(0, list.items().size())
                .forEach(item -> require(listed.add(list.items().key(item)), "second listing of", item));
        Set<Integer> exempt =
                nodes.stream().filter(graph.spatial()::isNeverCulled).collect(Collectors.toSet());
        Components.Builder uncullable = Components.NONE.toBuilder();
        uncullable.set(Spatial.NEVER_CULLED, true);
        graph.writer().setComponents(top, uncullable.build());
        DrawItems all =
                new Viewer().drawList(graph, time, view, new DrawItems()).items();
        Matrix4d toClip = list.camera().projection().mul(list.camera().view(Vec3.ZERO));
        List<Vector4d> planes =
                new ArrayList<>(List.of(new Vector4d(clip.normal().toJoml(), -clip.offset())));
        IntStream.range(0, 6).forEach(plane -> planes.add(toClip.frustumPlane(plane, new Vector4d())));
        for (int item = 0; item < all.size(); item++) {
            Matrix4d world = all.world(item, new Matrix4d());
            Volume volume = graph.at(time).volume(all.slot(item), all.partIndex(item), world);
            for (Vector3d vertex : PlainScene.vertices(all.part(item), world)) {
                vertex.sub(volume.center().toJoml());
                require(
                        planes.stream()
                                .allMatch(
                                        p -> vertex.dot(p.x, p.y, p.z) <= volume.reachAlong(p.x, p.y, p.z) + TOLERANCE),
                        "volume of",
                        all.key(item));
            }
            double inside = planes.stream()
                    .mapToDouble(
                            p -> p.dot(new Vector4d(volume.center().toJoml(), 1)) + volume.reachAlong(p.x, p.y, p.z))
                    .min()
                    .orElseThrow();
            boolean isListed = listed.remove(all.key(item));
            require(
                    exempt.contains(all.slot(item))
                            ? isListed
                            : Math.abs(inside) < TOLERANCE || isListed == (inside > 0),
                    "culling of",
                    all.key(item));
            drawn += isListed ? 1 : 0;
            culled += isListed ? 0 : 1;
        }
        assertThat(listed).as("items that the view does not show").isEmpty();
        graph.writer().rollback();
    }
}
