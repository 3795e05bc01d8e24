package dev.diorama.thumbnail;

import dev.diorama.edit.ModelChange;
import dev.diorama.edit.ModelLibrary;
import dev.diorama.edit.NodeChange;
import dev.diorama.edit.SceneEditor;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.material.MaterialOverride;
import dev.diorama.model.Model;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.Spatial;
import dev.diorama.view.Viewer;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Matrix4d;

/** A scene of one model at rest, without the file's own lights, so that the default lighting applies. */
final class Stand {
    private static final String NODE = "model";

    private final SceneGraph graph = new SceneGraph(Instant.EPOCH);

    Stand(Model model, Limits limits) {
        NodeChange blank = NodeChange.of(NODE, null, Pose.IDENTITY, Components.NONE);
        new SceneEditor(graph, limits, (asset, hash) -> new ModelLibrary.Version(NODE, model), Instant.EPOCH)
                .nodes()
                .create(List.of(new NodeChange(
                        NODE, "", null, blank.pose(), null, blank.components(), ModelChange.placing(NODE, null))));
        int placer = graph.find(NODE);
        for (int node = placer; node != SceneGraph.NONE; node = graph.nextInSubtree(node, placer)) {
            if (graph.components(node).get(Light.TYPE) != null) {
                change(node, components -> components.set(Light.TYPE, null));
            }
        }
        change(placer, components -> components.set(Spatial.NEVER_CULLED, true));
    }

    /** All that is drawn, with the file's up axis turned to Y. */
    Subject subject() {
        return new Subject(drawList(
                        new Shot(Pose.Affine.of(new Matrix4d()), Vec3.ONE, Vec3.ZERO, Camera.Perspective.DEFAULT),
                        ThumbnailOptions.DEFAULT)
                .items());
    }

    void restyle(MaterialOverride material) {
        change(graph.find(NODE), components -> components.material = material);
    }

    DrawList drawList(Shot shot, ThumbnailOptions options) {
        graph.writer().setPose(graph.find(NODE), shot.placement());
        graph.writer().commit(graph.revision() + 1);
        ViewRequest view = new ViewRequest(
                null,
                shot.eye(),
                shot.target(),
                null,
                shot.lens(),
                null,
                null,
                null,
                options.width(),
                options.height(),
                options.background(),
                null);
        return new Viewer().drawList(graph, 0, view, new DrawItems());
    }

    private void change(int node, Consumer<Components.Builder> change) {
        Components.Builder components = graph.components(node).toBuilder();
        change.accept(components);
        graph.writer().setComponents(node, components.build());
    }
}
