package dev.diorama.web.rest.tiles;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.material.image.Image;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.tiles.TileName;
import dev.diorama.scene.tiles.Tileset;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the meshes and images of a scene's tiles. Only the look-up holds the scene's lock, and not the loading. */
public final class TileContent {
    private TileContent() {}

    /** Null if no tiled model of the scene has such a mesh. */
    public static @Nullable Mesh mesh(Scenes scenes, Read read, TileName name) {
        return tilesets(scenes, read).stream()
                .filter(tileset -> tileset.has(name))
                .findFirst()
                .map(tileset -> tileset.drawn(name.tile(), name.coloring())
                        .hold()
                        .get(name.piece())
                        .mesh())
                .orElse(null);
    }

    public static Optional<Image> image(Scenes scenes, Read read, String hash) {
        return tilesets(scenes, read).stream()
                .map(tileset -> tileset.image(hash))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static List<Tileset> tilesets(Scenes scenes, Read read) {
        return scenes.readContent(
                read,
                (graph, time) -> graph.assetsInUse().stream()
                        .map(Components.Placement::tileset)
                        .filter(Objects::nonNull)
                        .toList());
    }
}
