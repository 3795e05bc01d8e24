package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Material;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.component.Billboard;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Cell;
import dev.diorama.scene.component.Part;
import dev.diorama.view.Building;
import dev.diorama.view.TestScene;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** Occlusion and portals may take out only what makes no pixel. {@code -Dseeds=20} multiplies the number of scenes. */
class VisibilityPropertyIT {
    private static final int SCENES = 10 * Integer.getInteger("seeds", 1);
    private static final int VIEWS = 12;

    private static final List<Material> MATERIALS = List.of(
            Material.PLAIN,
            Material.PLAIN,
            Material.PLAIN,
            Material.builder().doubleSided(true).build(),
            Material.builder().alphaMode(Material.AlphaMode.MASK).opacity(0.1).build(),
            Material.builder().alphaMode(Material.AlphaMode.BLEND).opacity(0.3).build(),
            Material.builder().wireframe(true).lineWidth(5).pointSize(9).build());

    private int listed;
    private int byPortals;
    private int byOcclusion;

    @Test
    void occlusionLeavesTheIdImageAsItIs() {
        for (int seed = 0; seed < SCENES; seed++) {
            Random random = new Random(seed * 7919L);
            TestScene scene = new TestScene();
            Vec3 origin = seed % 3 == 0 ? new Vec3(4e6, -2e6, 5e5) : Vec3.ZERO;
            clutter(scene, random, origin);
            for (int i = 0; i < VIEWS; i++) {
                Vec3 eye = Vec3.of(point(random, 14).toJoml().add(origin.toJoml()));
                Vec3 target = Vec3.of(point(random, 4).toJoml().add(origin.toJoml()));
                compare(scene, view(random, eye, target), "seed " + seed + ", view " + i);
            }
        }
        assertThat(byOcclusion).as("hidden, of " + listed).isGreaterThan(listed / 10);
    }

    @Test
    void aWideLineThatIsDrawnThroughAWallStays() {
        TestScene scene = new TestScene();
        scene.addBox(SceneGraph.ROOT, Vec3.ZERO, new Vec3(9, 9, 0.01), Material.PLAIN);
        scene.addBox(
                SceneGraph.ROOT,
                new Vec3(0, 0, -0.1),
                new Vec3(1, 1, 0.01),
                Material.builder().wireframe(true).lineWidth(9).build());
        compare(scene, Studio.FRONT, "a line behind a wall");
        assertThat(Studio.sense(scene.look(Studio.FRONT)).nodes()).hasSize(2);
    }

    @Test
    void portalsLeaveTheIdImageAsItIs() {
        for (int seed = 0; seed < SCENES; seed++) {
            Random random = new Random(seed * 104729L);
            TestScene scene = new TestScene();
            Pose pose = seed % 2 == 0
                    ? Pose.IDENTITY
                    : new Pose.Trs(point(random, 1e5), turn(random), new Vec3(-1.2, 1, 0.9));
            Building building = new Building(scene, random, pose, 4, 12, 0.25);
            for (int i = 0; i < VIEWS; i++) {
                compare(
                        scene,
                        view(random, building.somewhere(i > 0), building.somewhere(i % 3 > 0)),
                        "seed " + seed + ", view " + i);
            }
        }
        assertThat(byPortals).as("behind walls, of " + listed).isGreaterThan(listed / 4);
        assertThat(byOcclusion).isPositive();
    }

    private void compare(TestScene scene, ViewRequest view, String which) {
        DrawList all = scene.look(view.with(CullOptions.NONE));
        SensorImage expected = Studio.sense(all);
        listed += all.items().size();
        List<CullOptions> thinnings = scene.graph.at(0).nodesWith(Cell.TYPE).isEmpty()
                ? List.of(new CullOptions(true, false, 0, 0))
                : List.of(new CullOptions(false, true, 0, 0), new CullOptions(true, true, 0, 0));
        for (CullOptions cullOptions : thinnings) {
            DrawList thinned = scene.look(view.with(cullOptions));
            byOcclusion += thinned.stats().removed().occlusion();
            byPortals += Boolean.TRUE.equals(cullOptions.occlusion())
                    ? 0
                    : thinned.stats().removed().portals();
            SensorImage image = Studio.sense(thinned);
            assertThat(image.nodes()).as(which + ", " + view.with(cullOptions)).isEqualTo(expected.nodes());
            assertThat(image.numbers().mismatch(expected.numbers()))
                    .as(which + ", " + view.with(cullOptions))
                    .isEqualTo(-1);
        }
    }

    private static void clutter(TestScene scene, Random random, Vec3 origin) {
        List<SizedMesh> meshes = new ArrayList<>(List.of(TestScene.BOX, TestScene.BOX, TestScene.BOX));
        Stream.of(ShapeKind.values())
                .map(kind -> new Shape(kind, Map.of()))
                .forEach(shape -> meshes.add(shape.geometry(UpAxis.Y)));
        for (MeshMode mode : List.of(MeshMode.TRIANGLES, MeshMode.TRIANGLE_STRIP, MeshMode.LINES, MeshMode.POINTS)) {
            meshes.add(
                    SizedMesh.of(Studio.mesh(mode, random.doubles(36, -0.5, 0.5).toArray())
                            .build()
                            .mesh()));
        }
        IntArrayList parents = IntArrayList.of(
                scene.add(SceneGraph.ROOT, TestScene.at(origin.x(), origin.y(), origin.z()), List.of()));
        for (int i = 0; i < 6; i++) {
            Billboard billboard = i == 0 ? new Billboard(Billboard.Mode.EYE, null) : null;
            parents.add(scene.add(
                    "group" + i,
                    parents.getInt(0),
                    new Pose.Trs(point(random, 3), turn(random), Vec3.ONE),
                    own -> own.set(Billboard.TYPE, billboard)));
        }
        for (int i = 0; i < 400; i++) {
            double size = i < 40 ? 9 : 0.6;
            Vec3 scale = new Vec3(
                    size * random.nextDouble(0.1, 1) * (random.nextInt(4) == 0 ? -1 : 1),
                    size * random.nextDouble(0.1, 1),
                    size * random.nextDouble(0.1, 1));
            scene.add(
                    parents.getInt(random.nextInt(parents.size())),
                    new Pose.Trs(point(random, 8), turn(random), scale),
                    List.of(new Part(
                            meshes.get(random.nextInt(meshes.size())),
                            MATERIALS.get(random.nextInt(MATERIALS.size())))));
        }
    }

    private static ViewRequest view(Random random, Vec3 eye, Vec3 target) {
        int width = random.nextInt(4) == 0 ? 300 + random.nextInt(60) : 40 + random.nextInt(120);
        int height = 40 + random.nextInt(100);
        Camera.Lens lens = switch (random.nextInt(6)) {
            case 0 -> new Camera.Orthographic(random.nextDouble(0.5, 8));
            case 1 -> new Camera.Intrinsics(90, 70, width * 0.3, height * 0.8, width, height);
            default -> new Camera.Perspective(random.nextDouble(30, 110));
        };
        Vec3 normal = Vec3.of(turn(random).toJoml().transform(new Vector3d(1, 0, 0)));
        List<Plane> clip = random.nextInt(6) == 0
                ? List.of(Plane.normalized(
                        normal.x(), normal.y(), normal.z(), normal.toJoml().dot(target.toJoml())))
                : List.of();
        // Fitted planes follow the list, and depths that round otherwise could move the line where two surfaces meet.
        return new ViewRequest(
                null,
                eye,
                target,
                null,
                lens,
                null,
                random.nextInt(4) == 0 ? 1.5 : 0.05,
                80.0,
                width,
                height,
                null,
                null,
                clip,
                CullOptions.NONE,
                Selection.SHOWN);
    }

    private static Vec3 point(Random random, double reach) {
        return new Vec3(
                random.nextDouble(-reach, reach), random.nextDouble(-reach, reach), random.nextDouble(-reach, reach));
    }

    private static Quat turn(Random random) {
        return Quat.of(new Quaterniond(
                        random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                .normalize());
    }
}
