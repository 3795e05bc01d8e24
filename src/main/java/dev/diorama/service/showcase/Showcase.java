package dev.diorama.service.showcase;

import dev.diorama.edit.Edit;
import dev.diorama.edit.NodeChange;
import dev.diorama.edit.SceneEditor;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.Role;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.scene.control.Control;
import dev.diorama.service.Scenes;
import dev.diorama.service.asset.Assets;
import dev.diorama.service.request.Precondition;
import dev.diorama.service.request.Write;
import dev.diorama.service.runtime.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;

/**
 * Gives a new store a scene to look at: a harbour town at dusk. All that moves in it is a function of the clock,
 * and its physics is paused, so it costs nothing while nobody looks.
 */
@Component
class Showcase implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(Showcase.class);

    /** The plinth's height. Everything is raised so that the plinth stands on the page's grid. */
    private static final double PLINTH = 0.9;

    private final Scenes scenes;
    private final Assets assets;

    /** Null if no showcase is wanted, and once it has been written. */
    private @Nullable CompletableFuture<Edit> prepared;

    /** The slow steps run beside the rest of the start. A failed import comes again in {@link #run}. */
    Showcase(Scenes scenes, Assets assets, Settings settings) {
        this.scenes = scenes;
        this.assets = assets;
        if (settings.showcase() && scenes.isNew()) {
            prepared = CompletableFuture.runAsync(() -> assets.keep(Glazing.gltf()))
                    .handle((imported, failure) -> town());
        }
    }

    @Override
    public void run(ApplicationArguments arguments) {
        if (prepared == null) {
            return;
        }
        Edit town = prepared.join();
        prepared = null;
        try {
            assets.put(Glazing.ASSET, Glazing.gltf(), Precondition.NONE, null, false);
            scenes.write(Write.to("showcase").creatingScene(), town);
        } catch (Refusal refusal) {
            // Another instance may have been quicker, or a limit may be too low. Neither is a reason not to start.
            LOG.debug("There is no new showcase: {}", refusal.detail());
        }
    }

    private static Edit town() {
        Map<String, MeshSource> meshes = new LinkedHashMap<>();
        meshes.put("land", Island.land());
        meshes.put("sea", Island.sea());
        meshes.put(Town.BEAM, Town.beam());
        for (Form form : Form.values()) {
            meshes.put(form.id(), form.mesh());
        }
        List<NodeChange> nodes = Stream.of(
                        dusk(),
                        plinth(),
                        new Piece("land", 0, 0, 0).mesh("land").color(Color.WHITE),
                        new Piece("sea", 0, 0, 0).mesh("sea").translucent(0.7).with(Role.TYPE, Role.VISUAL),
                        Town.houses(),
                        Town.glasshouse(),
                        Town.lighthouse(),
                        Town.windmill(),
                        Harbour.quay(),
                        Harbour.crates(),
                        Harbour.conveyor(),
                        Harbour.crane(),
                        Harbour.boats(),
                        People.walkers(),
                        Nature.trees(),
                        Nature.rocks(),
                        Nature.clouds())
                .flatMap(piece -> piece.raised(PLINTH - Island.BOTTOM).nodes(null))
                .toList();
        return Edit.of(scene -> {
            // There are no shadows: those of the lamps would make a picture in software several times slower.
            scene.changeDisplay(usual -> new Display(usual.up(), Palette.NIGHTFALL, usual.toneMapping(), 1));
            scene.setClock(null, null, span -> new SceneClock.Span(0.0, 40.0));
            hint(scene, "physics", "U", "Topple the crates");
            hint(scene, "path", "N", "Click twice for a path");
            hint(scene, "keys", "?", "List all keys");
            meshes.forEach(scene::putMesh);
            scene.nodes().create(nodes);
        });
    }

    private static void hint(SceneEditor scene, String id, String key, String action) {
        scene.controls()
                .put(
                        id,
                        new Control(Control.Type.READOUT, key, "Try these keys", null, null, null, null, action),
                        true);
    }

    private static Piece dusk() {
        Piece dusk = new Piece("dusk", 0, 0, 0);
        dusk.add("sun", 0, 0, 0).turned(-12, -68, 0).with(Light.TYPE, distant(Palette.SUNSET, 2.3));
        dusk.add("sky", 0, 0, 0).turned(-55, 70, 0).with(Light.TYPE, distant(Palette.TWILIGHT, 1.3));
        return dusk;
    }

    private static Light distant(Color color, double lux) {
        return new Light(Light.Type.DIRECTIONAL, color, lux, null, 0, 45);
    }

    private static Piece plinth() {
        double depth = Island.FRONT - Island.BACK + 0.9;
        Piece plinth = new Piece("plinth", 0, Island.BOTTOM - PLINTH / 2, (Island.FRONT + Island.BACK) / 2)
                .box(2 * Island.HALF_WIDTH + 0.9, PLINTH, depth)
                .color(Palette.WALNUT);
        plinth.add("plate", 0, 0, depth / 2).box(3.4, 0.4, 0.06).color(Palette.SAND);
        return plinth;
    }
}
