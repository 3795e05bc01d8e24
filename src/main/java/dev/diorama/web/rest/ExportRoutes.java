package dev.diorama.web.rest;

import dev.diorama.edit.NodeEditor;
import dev.diorama.json.Value;
import dev.diorama.model.Edition;
import dev.diorama.model.export.Excerpt;
import dev.diorama.model.export.GlbExport;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.Scenes;
import dev.diorama.service.asset.Assets;
import dev.diorama.web.rest.exchange.Exchange;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class ExportRoutes {
    private final Scenes scenes;
    private final Assets assets;

    ExportRoutes(Scenes scenes, Assets assets) {
        this.scenes = scenes;
        this.assets = assets;
    }

    @GetMapping("/export.glb")
    void export(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of("node"));
        String top = query.optional("node", Value::text);
        Excerpt excerpt = scenes.read(
                exchange.read(query),
                (graph, time) ->
                        Excerpt.of(graph, top == null ? SceneGraph.ROOT : NodeEditor.existing(graph, top), time));
        GlbExport.Result result = GlbExport.write(
                excerpt,
                exchange.path("scene"),
                placer -> assets.model(
                                Objects.requireNonNull(placer.model()).hash(),
                                Edition.of(placer.terms().edition()))
                        .animations());
        if (!result.warnings().isEmpty()) {
            exchange.warn(result.warnings());
        }
        exchange.revision(excerpt.revision()).bytes("model/gltf-binary", result.glb());
    }
}
