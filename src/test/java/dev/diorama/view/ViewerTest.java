package dev.diorama.view;

import static dev.diorama.scene.SceneGraph.ROOT;
import static dev.diorama.view.TestScene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Color;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.Cubes;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.light.DefaultLighting;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.DrawOrder;
import dev.diorama.view.list.Lighting;
import dev.diorama.view.list.ViewLight;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Test;

/** Draw lists as seen from the origin, down −Z. */
class ViewerTest {
    private static final ViewRequest AHEAD = ahead(null, null, null, null);

    private final TestScene scene = new TestScene();
    private final SceneGraph graph = scene.graph;

    private static ViewRequest ahead(Camera.Lens lens, Double near, Double far, Integer maxItems) {
        return new ViewRequest(
                null, Vec3.ZERO, new Vec3(0, 0, -1), null, lens, null, near, far, 100, 100, null, maxItems);
    }

    private int addBox(String id, Vec3 position, double width, double height, double depth) {
        return graph.writer()
                .create(id, ROOT, new Pose.Trs(position, Quat.IDENTITY, new Vec3(width, height, depth)), Cubes.UNIT);
    }

    private void addShape(String id, ShapeKind kind, Color color, double distance) {
        Components.Builder components = Cubes.withMesh(new MeshRef.BuiltIn(new Shape(kind, Map.of()))).toBuilder();
        components.material =
                new MaterialOverride(color, null, null, null, null, null, null, null, null, null, null, null, null);
        graph.writer().create(id, ROOT, at(0, 0, -distance), components.build());
    }

    private static Light light(Light.Type type, double intensity) {
        return new Light(type, Color.WHITE, intensity, null, 0, 0);
    }

    private static <T> int runs(List<Integer> items, Function<Integer, T> state) {
        return (int) IntStream.range(0, items.size())
                .filter(i -> i == 0 || !state.apply(items.get(i)).equals(state.apply(items.get(i - 1))))
                .count();
    }

    @Test
    void theDepthRangeHugsWhatIsInView() {
        addBox("near", new Vec3(0, 0, -10.5), 1, 1, 1);
        addBox("far", new Vec3(0, 0, -199.5), 1, 1, 1);
        addBox("behind", new Vec3(0, 0, 5000), 1, 1, 1);

        ViewCamera camera = scene.look(AHEAD).camera();
        assertThat(camera.near()).isBetween(8.0, 10.0);
        assertThat(camera.far()).isBetween(200.0, 250.0);
        assertThat(scene.look(ahead(null, 3.0, null, null)).camera().near()).isEqualTo(3);
        assertThat(scene.look(ahead(null, null, 50.0, null)).camera().far()).isEqualTo(50);
    }

    @Test
    void aFloorThatReachesTheEyesPlaneDoesNotPullTheNearPlaneIn() {
        int floor = addBox("floor", new Vec3(0, -2, 0), 1000, 0, 1000);
        assertThat(scene.look(AHEAD).camera().near()).isBetween(1.0, 2.0);

        graph.writer().setPose(floor, new Pose.Trs(new Vec3(0, -2, -500.001), Quat.IDENTITY, new Vec3(1000, 0, 1000)));
        assertThat(scene.look(AHEAD).camera().near()).isBetween(1.0, 2.0);
    }

    @Test
    void anEyeInsideARoomSeesWhatIsCloseToIt() {
        addBox("room", Vec3.ZERO, 4000, 4000, 4000);

        assertThat(scene.look(AHEAD).camera().near()).isBetween(0.001, 0.005);
        assertThat(scene.look(ahead(new Camera.Orthographic(1), null, null, null))
                        .camera()
                        .near())
                .isZero();
    }

    @Test
    void maxItemsKeepsWhatIsLargestOnScreen() {
        addBox("speck", new Vec3(0, 0, -10), 0.1, 0.1, 0.1);
        addBox("tower", new Vec3(0, 0, -500), 100, 100, 100);
        addBox("distant", new Vec3(0, 0, -400), 2, 2, 2);
        addBox("close", new Vec3(0, 0, -3), 1, 1, 1);

        DrawList list = scene.look(ahead(null, null, null, 2));
        DrawItems items = list.items();
        assertThat(IntStream.range(0, items.size())
                        .mapToObj(i ->
                                items.node(i) + items.world(i, new Matrix4d()).m32()))
                .containsExactlyInAnyOrder("tower-500.0", "close-3.0");
        assertThat(list.stats().truncated()).isTrue();
        assertThat(scene.look(ahead(null, null, null, 4)).stats().truncated()).isFalse();

        DrawList none = scene.look(ahead(null, null, null, 0));
        assertThat(none.items().size()).isZero();
        assertThat(none.camera()).isEqualTo(scene.look(AHEAD).camera());
    }

    /** A hundred nodes in a row across the view, in no order. */
    private void addRow(Components components) {
        for (int i = 0; i < 100; i++) {
            graph.writer().create("item" + i, ROOT, at(i * 37 % 100 - 50, 0, -200), components);
        }
    }

    private void giveTheNodesNewHandles() {
        for (int i = 0; i < 5000; i++) {
            graph.writer().create("empty" + i, ROOT, Pose.IDENTITY, Components.NONE);
        }
        graph.writer().commit(graph.revision() + 1);
        assertThat(graph.numbering()).isPositive();
    }

    @Test
    void maxItemsKeepsTheSameOfEqualItemsWhateverTheirHandles() {
        addRow(Cubes.UNIT);
        ViewRequest view = ahead(null, null, null, 10);
        DrawItems before = scene.look(view).items();
        giveTheNodesNewHandles();
        DrawItems after = scene.look(view).items();

        assertThat(IntStream.range(0, after.size()).mapToObj(after::node))
                .hasSize(10)
                .hasSameElementsAs(
                        IntStream.range(0, before.size()).mapToObj(before::node).toList());
    }

    @Test
    void itemsKeepTheirSimplerMeshesWhenTheirNodesGetNewHandles() {
        Shape sphere = new Shape(ShapeKind.SPHERE, Map.of());
        sphere.geometry(UpAxis.Y).mesh().levels().made().join();
        addRow(Cubes.withMesh(new MeshRef.BuiltIn(sphere)));
        for (int i = 0; i < 100; i++) {
            graph.writer().setPose(graph.find("item" + i), at(0, 0, -2 * Math.pow(1.05, i * 37 % 100)));
        }
        graph.writer().commit(1);
        Viewer viewer = new Viewer();
        meshesSeen(viewer, 1);
        Map<String, String> before = meshesSeen(viewer, 1.3);
        assertThat(before).as("some are held at a finer level").isNotEqualTo(meshesSeen(new Viewer(), 1.3));

        giveTheNodesNewHandles();
        assertThat(meshesSeen(viewer, 1.3)).isEqualTo(before);
    }

    private Map<String, String> meshesSeen(Viewer viewer, double maxErrorPx) {
        CullOptions cullOptions = new CullOptions(false, false, 0, maxErrorPx);
        ViewRequest view = new ViewRequest(
                null,
                Vec3.ZERO,
                new Vec3(0, 0, -1),
                null,
                null,
                null,
                null,
                null,
                800,
                800,
                null,
                null,
                List.of(),
                cullOptions,
                Selection.SHOWN);
        DrawItems items = viewer.drawList(graph, 0, view, new DrawItems()).items();
        return IntStream.range(0, items.size())
                .boxed()
                .collect(Collectors.toMap(
                        items::node, item -> items.part(item).geometry().mesh().hash()));
    }

    @Test
    void opaqueItemsComeGroupedByStateAndThenBlendedOnesFarToNear() {
        for (int i = 0; i < 24; i++) {
            addShape("solid" + i, i % 2 == 0 ? ShapeKind.BOX : ShapeKind.CONE, Color.linear(i % 3, 0, 0, 1), 5 + i);
        }
        Color glass = Color.linear(1, 1, 1, 0.5);
        addShape("mid b", ShapeKind.BOX, glass, 20);
        addShape("near", ShapeKind.CONE, glass, 10);
        addShape("far", ShapeKind.BOX, glass, 30);
        addShape("mid a", ShapeKind.BOX, glass, 20);

        DrawList list = scene.look(AHEAD);
        DrawItems items = list.items();
        List<Integer> order = IntStream.of(DrawOrder.of(list)).boxed().toList();
        assertThat(order).hasSize(28).doesNotHaveDuplicates();
        List<Integer> opaque = order.subList(0, 24);
        assertThat(runs(opaque, item -> items.part(item).geometry().mesh())).isEqualTo(2);
        assertThat(runs(opaque, items::part)).isEqualTo(6);
        assertThat(order.subList(24, 28)).map(items::node).containsExactly("far", "mid a", "mid b", "near");
    }

    @Test
    void aListOutlivesChangesToItsScene() {
        int box = addBox("box", new Vec3(0, 0, -5), 1, 1, 1);
        DrawItems items = scene.look(AHEAD).items();
        graph.writer().remove(box);
        graph.writer().commit(2);
        addBox("other", new Vec3(0, 0, -9), 1, 1, 1);
        graph.writer().commit(3);

        assertThat(items.key(0)).isEqualTo("box/0");
        assertThat(items.world(0, new Matrix4d()).m32()).isEqualTo(-5);
    }

    @Test
    void onlyASceneWithNoLightAtAllGetsTheDefaultOnes() {
        assertThat(scene.look(AHEAD).lighting()).isEqualTo(DefaultLighting.of(Display.DEFAULT));

        Quat down = Quat.of(new Quaterniond().rotationX(-Math.PI / 2));
        int lamp = scene.addLight(new Pose.Trs(Vec3.ONE, down, new Vec3(5, 5, 5)), light(Light.Type.SPOT, 1));
        assertThat(scene.look(AHEAD).lighting().lights()).singleElement().satisfies(placed -> {
            assertThat(placed.position()).isEqualTo(Vec3.ONE);
            assertThat(placed.direction().toJoml().distance(0, -1, 0)).isLessThan(1e-12);
        });

        Components.Builder switchedOff = graph.components(lamp).toBuilder();
        switchedOff.visible = false;
        graph.writer().setComponents(lamp, switchedOff.build());
        assertThat(scene.look(AHEAD).lighting().lights()).isEmpty();
    }

    @Test
    void ofTooManyLightsTheStrongestAtTheTargetAreChosen() {
        List<String> lamps = new ArrayList<>();
        for (int i = Lighting.MAX_LIGHTS + 12; i > 0; i--) {
            lamps.add(0, graph.id(scene.addLight(at(10.0 * i, 0, 0), light(Light.Type.POINT, 1))));
        }
        List<String> expected = new ArrayList<>(lamps.subList(0, Lighting.MAX_LIGHTS - 2));
        expected.add(graph.id(scene.addLight(at(90_000, 0, 0), light(Light.Type.POINT, 1e9))));
        expected.add(graph.id(scene.addLight(at(9000, 0, 0), light(Light.Type.DIRECTIONAL, 0.1))));

        assertThat(scene.look(AHEAD).lighting().lights())
                .map(ViewLight::node)
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void ofTooManyDirectionalLightsTheBrightestAreChosen() {
        for (int i = 1; i <= Lighting.MAX_LIGHTS + 1; i++) {
            scene.addLight(Pose.IDENTITY, light(Light.Type.DIRECTIONAL, i));
        }

        assertThat(scene.look(AHEAD).lighting().lights())
                .hasSize(Lighting.MAX_LIGHTS)
                .allMatch(placed -> placed.light().intensity() > 1);
    }
}
