package dev.diorama.view.camera;

import static dev.diorama.scene.SceneGraph.ROOT;
import static dev.diorama.view.TestScene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import dev.diorama.scene.Cubes;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.view.TestScene;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CamerasTest {
    private static final Vec3 EYE = new Vec3(3, 4, 10);
    private static final Vec3 TARGET = new Vec3(-1, 0.5, 2);

    private final TestScene scene = new TestScene();
    private final SceneGraph graph = scene.graph;

    private static ViewRequest free(Camera.Lens lens, Double near, Double far) {
        return new ViewRequest(null, EYE, TARGET, null, lens, null, near, far, 800, 500, null, null);
    }

    private static ViewRequest through(String node, Integer width) {
        return new ViewRequest(node, null, null, null, null, null, null, null, width, null, null, null);
    }

    private static Vector3d toClip(ViewCamera camera, Vector3d point) {
        return camera.projection()
                .mul(camera.view(camera.eye()))
                .transformProject(point.sub(camera.eye().toJoml()));
    }

    private static void assertClose(Matrix4d actual, Matrix4d expected) {
        assertThat(actual.get(new double[16])).containsExactly(expected.get(new double[16]), within(1e-12));
    }

    private void addCamera(int parent, Pose pose, Camera camera) {
        Components.Builder components = Components.NONE.toBuilder();
        components.set(Camera.TYPE, camera);
        graph.writer().create("camera", parent, pose, components.build());
    }

    @Test
    void aPerspectiveViewHasJomlsMatrices() {
        ViewCamera camera = Cameras.place(graph, 0, free(new Camera.Perspective(40), 0.5, 80.0));
        Matrix4d view = new Matrix4d().lookAt(EYE.toJoml(), TARGET.toJoml(), new Vector3d(0, 1, 0));

        assertClose(camera.view(Vec3.ZERO), view);
        assertClose(camera.view(new Vec3(5, 6, 7)), view.translate(5, 6, 7));
        assertClose(camera.projection(), new Matrix4d().perspective(Math.toRadians(40), 1.6, 0.5, 80));
    }

    @Test
    void anOrthographicViewHasJomlsProjection() {
        ViewCamera camera = Cameras.place(graph, 0, free(new Camera.Orthographic(5), -2.0, 80.0));

        assertClose(camera.projection(), new Matrix4d().orthoSymmetric(8, 5, -2, 80));
    }

    @Test
    void aCameraNodeIgnoresScale() {
        Quaterniond outer = new Quaterniond().rotationY(0.7);
        Quaterniond inner = new Quaterniond().rotationXYZ(0.3, -0.2, 1);
        Pose.Trs rigPose = new Pose.Trs(EYE, Quat.of(outer), new Vec3(4, -1, 0.5));
        int rig = graph.writer().create("rig", ROOT, rigPose, Components.NONE);
        addCamera(
                rig,
                new Pose.Trs(TARGET, Quat.of(inner), Vec3.ZERO),
                new Camera(new Camera.Perspective(30), 1.0, 9.0, false));

        ViewCamera camera = scene.look(through("camera", null)).camera();
        Vector3d eye = rigPose.toMatrix().transformPosition(TARGET.toJoml());
        assertClose(
                camera.view(Vec3.ZERO),
                new Matrix4d().translation(eye).rotate(outer).rotate(inner).invert());
        assertClose(camera.projection(), new Matrix4d().perspective(Math.toRadians(30), 1, 1, 9));
    }

    @Test
    void intrinsicsPutAPointOnThePixelThatOpenCvWould() {
        addCamera(ROOT, at(1, 1, 1), new Camera(new Camera.Intrinsics(500, 400, 300, 260, 640, 480), null, null, true));
        ViewCamera camera = scene.look(through("camera", null)).camera();

        Vector3d clip = toClip(camera, new Vector3d(1.2, 1.5, 3));
        assertThat((clip.x + 1) / 2 * camera.width() - 0.5).isCloseTo(300 + 500 * 0.2 / 2, within(1e-9));
        assertThat((1 - clip.y) / 2 * camera.height() - 0.5).isCloseTo(260 + 400 * 0.5 / 2, within(1e-9));
        assertThat(clip.z).isBetween(-1.0, 1.0);
        assertThat(scene.look(through("camera", 320)).camera().height()).isEqualTo(240);
    }

    @ParameterizedTest
    @CsvSource({
        "0.001, Y, 512, 512", "0.001, Z, 200, 900", "1, Y, 200, 900",
        "1, Z, 900, 200", "10000, Y, 900, 200", "10000, Z, 512, 512"
    })
    void framingFillsThePictureFromTheFrontRightAndAbove(double size, UpAxis up, int width, int height) {
        graph.writer().setDisplay(new Display(up, Color.BLACK, Display.ToneMapping.NONE, 1));
        Vec3 center = new Vec3(500_000, 6_200_000, 30);
        graph.writer()
                .create("box", ROOT, new Pose.Trs(center, Quat.IDENTITY, new Vec3(size, size / 2, size)), Cubes.UNIT);

        ViewCamera camera = scene.look(TestScene.framed(width, height)).camera();
        Aabb bounds = graph.bounds(ROOT);
        double fill = 0;
        for (int corner = 0; corner < 8; corner++) {
            Vector3d clip = toClip(camera, bounds.corner(corner));
            fill = Math.max(fill, Math.max(Math.abs(clip.x), Math.abs(clip.y)));
            assertThat(clip.z).isStrictlyBetween(-1.0, 1.0);
        }
        assertThat(fill).isBetween(0.8, 0.9);
        assertThat(camera.far() / camera.near()).isLessThan(10);
        Vector3d toEye = camera.eye().toJoml().sub(center.toJoml());
        assertThat(toEye.x).isPositive();
        assertThat(toEye.dot(up.up().toJoml())).isPositive();
        assertThat(toEye.dot(up.front().toJoml())).isPositive();
        assertThat(camera.right().toJoml().dot(up.up().toJoml())).isCloseTo(0, within(1e-12));
    }

    @Test
    void framingLeavesOutWhatIsHidden() {
        Components.Builder hidden = Cubes.UNIT.toBuilder();
        hidden.visible = false;
        graph.writer().create("shown", ROOT, at(1, 2, 3), Cubes.UNIT);
        graph.writer().create("hidden", ROOT, at(100, 0, 0), hidden.build());

        assertThat(scene.look(TestScene.framed(64, 64)).camera().target()).isEqualTo(new Vec3(1, 2, 3));
    }

    @Test
    void anEmptySceneAndAnEyeOnItsTargetStillGiveFiniteMatrices() {
        for (ViewRequest view : new ViewRequest[] {TestScene.framed(64, 64), TestScene.from(EYE, EYE, null, 64, 64)}) {
            ViewCamera camera = scene.look(view).camera();
            assertThat(camera.projection().mul(camera.view(Vec3.ZERO)).isFinite())
                    .isTrue();
        }
    }

    @Test
    void viewsThatCannotBeAreRefusedWithTheCause() {
        graph.writer().create("box", ROOT, Pose.IDENTITY, Cubes.UNIT);

        assertThatThrownBy(() -> scene.look(through("gone", null))).hasMessageContaining("no node 'gone'");
        assertThatThrownBy(() -> scene.look(through("box", null))).hasMessageContaining("'box' has no camera");
        assertThatThrownBy(() -> scene.look(free(null, 2.0, 1.0))).hasMessageContaining("less than far");
        assertThatThrownBy(() -> scene.look(free(null, 0.0, 1.0))).hasMessageContaining("more than 0");
    }
}
