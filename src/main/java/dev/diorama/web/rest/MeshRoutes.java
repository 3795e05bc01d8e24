package dev.diorama.web.rest;

import dev.diorama.edit.Edit;
import dev.diorama.edit.SceneEditor;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Ids;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.material.environment.Environment;
import dev.diorama.material.image.Image;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.content.ContentIndex;
import dev.diorama.scene.tiles.TileName;
import dev.diorama.service.Navigation;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Write;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.rest.tiles.TileContent;
import dev.diorama.web.wire.Page;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.mesh.BinaryMesh;
import dev.diorama.web.wire.mesh.MeshInput;
import dev.diorama.web.wire.mesh.MeshJson;
import dev.diorama.web.wire.mesh.MeshNames;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Stored meshes by id, and the immutable content that draw lists name. */
@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class MeshRoutes {
    private static final String FOR_GOOD = "private, max-age=31536000, immutable";

    enum Format {
        JSON,
        BINARY,
        COMPACT
    }

    private final Scenes scenes;
    private final Navigation navigation;
    private final RequestBodies bodies;
    private final JsonInput json;

    MeshRoutes(Scenes scenes, Navigation navigation, RequestBodies bodies, JsonInput json) {
        this.scenes = scenes;
        this.navigation = navigation;
        this.bodies = bodies;
        this.json = json;
    }

    @GetMapping("/meshes")
    void list(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of("limit", "cursor"));
        exchange.json(scenes.read(
                exchange.read(query),
                (graph, time) -> Page.byId(
                        query,
                        graph.meshes().navigableKeySet(),
                        id -> Optional.of(MeshJson.Summary.of(id, SceneEditor.existingMesh(graph, id))))));
    }

    @GetMapping("/meshes/{id}")
    void get(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of("format"));
        String id = exchange.path("id");
        Format format = format(query);
        MeshSource mesh = scenes.read(exchange.read(query), (graph, time) -> {
            exchange.revision(graph.revision());
            return SceneEditor.existingMesh(graph, id);
        });
        send(exchange, format, MeshJson.stored(id, mesh.hold()));
    }

    @PutMapping("/meshes/{id}")
    void put(Exchange exchange) throws IOException {
        String id = Ids.check(exchange.path("id"));
        Write write = exchange.liveWrite().creatingScene().onMesh(id);
        MeshSource mesh = MeshInput.whole(bodies.jsonOrBinary(exchange, BinaryMesh::recognises), json);
        exchange.answer(scenes.write(
                write,
                Edit.writingMeshes(
                        List.of(new Edit.MeshWrite(id, mesh)),
                        scene -> new Edit.Outcome(scene.putMesh(id, mesh), null))));
    }

    @PatchMapping("/meshes/{id}")
    void patch(Exchange exchange) throws IOException {
        String id = exchange.path("id");
        Write write = exchange.liveWrite().onMesh(id);
        UnaryOperator<MeshSource> patch = MeshInput.patch(bodies.json(exchange), json);
        exchange.answer(scenes.write(
                write,
                Edit.writingMeshes(
                        List.of(new Edit.MeshWrite(id, null)), Edit.of(scene -> scene.patchMesh(id, patch)))));
    }

    @DeleteMapping("/meshes/{id}")
    void delete(Exchange exchange) throws IOException {
        String id = exchange.path("id");
        exchange.answer(scenes.write(exchange.liveWrite().onMesh(id), Edit.of(scene -> scene.deleteMesh(id))));
    }

    @GetMapping("/content/meshes/{name}")
    void meshContent(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of("format"));
        String name = exchange.path("name");
        Format format = format(query);
        TileName tile = TileName.parse(name);
        Mesh ofNoNode = tile == null
                ? navigation.drawn(exchange.read(query), name.split("~", -1)[0])
                : TileContent.mesh(scenes, exchange.read(query), tile);
        SizedMesh full = ofNoNode != null
                ? SizedMesh.of(ofNoNode)
                : find(exchange, query, content -> MeshNames.find(name, content));
        int level = MeshNames.levelOf(name);
        SizedMesh mesh = level == 0 ? full : Levels.of(full, level);
        if (mesh == null) {
            throw Refusal.missing("The mesh has no level " + level + ".");
        }
        if (!exchange.isNotModified(name, FOR_GOOD)) {
            mesh.mesh().hold();
            send(exchange, format, MeshJson.drawn(name, mesh.baked()));
        }
    }

    @GetMapping("/content/images/{name}")
    void imageContent(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of());
        String name = exchange.path("name");
        Image image = scenes.readContent(
                        exchange.read(query),
                        (graph, time) -> Optional.ofNullable(graph.content().image(name)))
                .or(() -> TileContent.image(scenes, exchange.read(query), name))
                .orElseThrow(() -> notDrawn(name));
        if (!exchange.isNotModified(image.hash(), FOR_GOOD)) {
            Channels.newChannel(exchange.body(image.mediaType())).write(image.encoded());
        }
    }

    @GetMapping("/content/environments/{name}")
    void environmentContent(Exchange exchange) throws IOException {
        String name = exchange.path("name");
        Display display =
                scenes.readContent(exchange.read(exchange.readQuery(List.of())), (graph, time) -> graph.display());
        Environment environment = display.surroundings();
        boolean isLight = environment.hash().equals(name);
        if (!isLight && !environment.skybox().hash().equals(name)) {
            throw Refusal.missing("The scene is not lit by an environment with the name " + Refusal.quote(name) + ".");
        }
        if (!exchange.isNotModified(name, FOR_GOOD)) {
            Channels.newChannel(exchange.body(MediaType.APPLICATION_OCTET_STREAM_VALUE))
                    .write(isLight ? environment.texels() : environment.skybox().texels());
        }
    }

    private <T> T find(Exchange exchange, Value query, Function<ContentIndex, @Nullable T> finder) {
        return scenes.readContent(
                        exchange.read(query), (graph, time) -> Optional.ofNullable(finder.apply(graph.content())))
                .orElseThrow(() -> notDrawn(exchange.path("name")));
    }

    private static Refusal notDrawn(String name) {
        return Refusal.missing("The scene draws nothing with the name " + Refusal.quote(name) + ".");
    }

    static Format format(Value query) {
        return query.merged("format", Format.JSON, Format.JSON, format -> format.choice(Format.class));
    }

    static void send(Exchange exchange, Format format, MeshJson mesh) throws IOException {
        if (format != Format.JSON) {
            BinaryMesh.write(mesh, format == Format.COMPACT, exchange.body(MediaType.APPLICATION_OCTET_STREAM_VALUE));
        } else {
            exchange.json(mesh);
        }
    }
}
