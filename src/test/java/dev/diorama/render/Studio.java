package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Color;
import dev.diorama.render.sensor.SensorImage;
import dev.diorama.scene.component.Background;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Part;
import dev.diorama.view.TestScene;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawList;
import java.util.Map;

/** A scene on a black background, for a test to fill and photograph. */
public final class Studio {
    static final RenderOptions OPTIONS = new RenderOptions("software", 64 << 20, 4);

    /** Looks down −Z at 2 × 2 m around the origin, at 50 pixels a metre. */
    static final ViewRequest FRONT =
            TestScene.from(new Vec3(0, 0, 10), Vec3.ZERO, new Camera.Orthographic(2), 100, 100);

    final TestScene scene = new TestScene();

    /** Shared, since a new context compiles every shader again. */
    private static final class Shared {
        static final Renderer RENDERER = Renderer.start(OPTIONS);
    }

    public Studio() {
        background(Color.BLACK);
    }

    public static SizedMesh shape(ShapeKind kind) {
        return new Shape(kind, Map.of()).geometry(UpAxis.Y);
    }

    static MeshSource.Builder mesh(MeshMode mode, double... positions) {
        return MeshSource.builder().mode(mode).positions(positions);
    }

    /** A square of 1 m that faces +Z. */
    static MeshSource.Builder square() {
        return mesh(MeshMode.TRIANGLES, -0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0)
                .indices(new int[] {0, 1, 2, 0, 2, 3});
    }

    public static Pose scaled(double x, double y, double z) {
        return new Pose.Trs(Vec3.ZERO, Quat.IDENTITY, new Vec3(x, y, z));
    }

    static void assertPixel(Picture.Rgba pixel, int red, int green, int blue, int alpha) {
        assertThat(pixel)
                .matches(
                        p -> p.isNear(red, green, blue, alpha, 1), "near " + new Picture.Rgba(red, green, blue, alpha));
    }

    Studio background(Color color) {
        return display(scene.graph.display().withBackground(Background.of(color)));
    }

    Studio display(Display display) {
        scene.graph.writer().setDisplay(display);
        return this;
    }

    public Studio add(Pose pose, SizedMesh mesh, Paint paint) {
        scene.add(pose, new Part(mesh, paint.material()));
        return this;
    }

    public Studio add(Pose pose, MeshSource.Builder mesh, Paint paint) {
        return add(pose, SizedMesh.of(mesh.build().mesh()), paint);
    }

    public Studio add(MeshSource.Builder mesh, Paint paint) {
        return add(Pose.IDENTITY, mesh, paint);
    }

    static SensorImage sense(DrawList list) {
        return Shared.RENDERER.inTurn("studio", turn -> turn.sense(list));
    }

    public DrawList list() {
        return scene.look(FRONT);
    }

    Picture shoot() {
        return shoot(FRONT, true);
    }

    Picture shoot(ViewRequest view, boolean antialias) {
        return Picture.of(Shared.RENDERER.renderPng(() -> scene.look(view), antialias));
    }
}
