package dev.diorama.view;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Material;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.Part;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A scene graph built by hand, and its draw lists. */
public final class TestScene {
    public static final SizedMesh BOX = new Shape(ShapeKind.BOX, Map.of()).geometry(UpAxis.Y);

    public final SceneGraph graph = new SceneGraph(Instant.EPOCH);

    public static Pose.Trs at(double x, double y, double z) {
        return new Pose.Trs(new Vec3(x, y, z), Quat.IDENTITY, Vec3.ONE);
    }

    /** A view that frames the scene. */
    public static ViewRequest framed(int width, int height) {
        return new ViewRequest(null, null, null, null, null, null, null, null, width, height, null, null);
    }

    public static ViewRequest from(Vec3 eye, Vec3 target, Camera.Lens lens, int width, int height) {
        return new ViewRequest(null, eye, target, null, lens, null, null, null, width, height, null, null);
    }

    public int add(Pose pose, Part... parts) {
        return add(SceneGraph.ROOT, pose, List.of(parts));
    }

    public int add(int parent, Pose pose, List<Part> parts) {
        Components.Builder components = Components.NONE.toBuilder();
        components.origin = new Components.Origin("test", 0, parts);
        return graph.writer().create("n" + graph.handleLimit(), parent, pose, components.build());
    }

    public int add(String id, int parent, Pose pose, Consumer<Components.Builder> components) {
        Components.Builder own = Components.NONE.toBuilder();
        components.accept(own);
        return graph.writer().create(id, parent, pose, own.build());
    }

    /** A box with this centre and these sides. */
    public int addBox(int parent, Vec3 center, Vec3 size, Material material) {
        return add(parent, new Pose.Trs(center, Quat.IDENTITY, size), List.of(new Part(BOX, material)));
    }

    public int addLight(Pose pose, Light light) {
        Components.Builder components = Components.NONE.toBuilder();
        components.set(Light.TYPE, light);
        return graph.writer().create("n" + graph.handleLimit(), SceneGraph.ROOT, pose, components.build());
    }

    public DrawList look(ViewRequest view) {
        graph.writer().commit(graph.revision() + 1);
        return new Viewer().drawList(graph, 0, view, new DrawItems());
    }
}
