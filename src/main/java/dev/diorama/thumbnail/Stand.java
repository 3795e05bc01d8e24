package dev.diorama.thumbnail;

import dev.diorama.edit.ModelChange;
import dev.diorama.edit.ModelLibrary;
import dev.diorama.edit.NodeChange;
import dev.diorama.edit.SceneEditor;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.MaterialOverride;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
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
import org.jspecify.annotations.Nullable;

/** A scene of one model at rest, without the file's own lights, so that the default lighting applies. */
final class Stand {
    private static final String NODE = "model";

    private final SceneGraph graph = new SceneGraph(Instant.EPOCH);

    private record OneModel(Model model) implements ModelLibrary {
        @Override
        public String hashOfModel(String asset, @Nullable String hash) {
            return NODE;
        }

        @Override
        public Model model(String hash, Edition edition) {
            return model;
        }
    }

    Stand(Model model, ThumbnailOptions options, Limits limits) {
        Display usual = Display.DEFAULT;
        graph.writer()
                .setDisplay(new Display(
                        usual.up(),
                        options.background(),
                        usual.toneMapping(),
                        usual.exposure(),
                        false,
                        options.environment(),
                        null,
                        false));
        NodeChange blank = NodeChange.of(NODE, null, Pose.IDENTITY, Components.NONE);
        try {
            new SceneEditor(graph, limits, new OneModel(model), Instant.EPOCH)
                    .nodes()
                    .create(List.of(blank.withModel(ModelChange.placing(NODE, options.variant()))));
        } catch (Refusal refusal) {
            // The caller knows of no node.
            throw refusal.saying(refusal.detail().replaceFirst("^Node '" + NODE + "': ", ""));
        }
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
                null,
                null);
        return new Viewer().drawList(graph, 0, view, new DrawItems());
    }

    private void change(int node, Consumer<Components.Builder> change) {
        Components.Builder components = graph.components(node).toBuilder();
        change.accept(components);
        graph.writer().setComponents(node, components.build());
    }
}
