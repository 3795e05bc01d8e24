package dev.diorama.web.rest;

import dev.diorama.edit.NodeEditor;
import dev.diorama.json.Value;
import dev.diorama.model.Edition;
import dev.diorama.model.export.Excerpt;
import dev.diorama.model.export.GlbExport;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.Scenes;
import dev.diorama.service.asset.Assets;
import dev.diorama.service.runtime.SpooledBody;
import dev.diorama.web.rest.exchange.Exchange;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import org.springframework.http.HttpHeaders;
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
        try (SpooledBody binary = new SpooledBody()) {
            GlbExport.Result result = GlbExport.write(
                    excerpt,
                    exchange.path("scene"),
                    placer -> assets.model(
                                    Objects.requireNonNull(placer.model()).hash(),
                                    Edition.of(placer.terms().edition()))
                            .animations(),
                    binary::append);
            if (!result.warnings().isEmpty()) {
                exchange.warn(result.warnings());
            }
            exchange.revision(excerpt.revision())
                    .header(HttpHeaders.CONTENT_LENGTH, Long.toString(result.head().length + binary.size()));
            OutputStream out = exchange.body("model/gltf-binary");
            out.write(result.head());
            binary.read().transferTo(out);
        }
    }
}
