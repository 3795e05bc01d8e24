package dev.diorama.service.showcase;

import dev.diorama.edit.Edit;
import dev.diorama.edit.SceneEditor;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.scene.component.Display;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Write;
import dev.diorama.service.runtime.Settings;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;

/** Gives a new store a scene to look at: a harbour town on an island. */
@Component
class Showcase implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(Showcase.class);

    private final Scenes scenes;
    private final Settings settings;

    Showcase(Scenes scenes, Settings settings) {
        this.scenes = scenes;
        this.settings = settings;
    }

    @Override
    public void run(ApplicationArguments arguments) {
        if (!settings.showcase() || !scenes.isNew()) {
            return;
        }
        try {
            scenes.write(Write.to("showcase").creatingScene(), Edit.of(Showcase::build));
        } catch (Refusal refusal) {
            // Another instance may have been quicker, or a limit may be too low. Neither is a reason not to start.
            LOG.debug("There is no new showcase: {}", refusal.detail());
        }
    }

    private static void build(SceneEditor scene) {
        scene.changeDisplay(
                usual -> new Display(usual.up(), usual.background().color(), usual.toneMapping(), 1).withShadows(true));
        scene.putMesh("land", Island.land());
        scene.putMesh("sea", Island.sea());
        for (Form form : Form.values()) {
            scene.putMesh(form.id(), form.mesh());
        }
        scene.nodes()
                .create(Stream.of(
                                plinth(),
                                new Piece("land", 0, 0, 0).mesh("land").color(Color.WHITE),
                                new Piece("sea", 0, 0, 0).mesh("sea").translucent(0.66),
                                Town.houses(),
                                Town.lighthouse(),
                                Town.windmill(),
                                Harbour.quay(),
                                Harbour.crane(),
                                Harbour.boats(),
                                Nature.trees(),
                                Nature.rocks(),
                                Nature.clouds())
                        .flatMap(piece -> piece.nodes(null))
                        .toList());
    }

    private static Piece plinth() {
        double depth = Island.FRONT - Island.BACK + 0.9;
        Piece plinth = new Piece("plinth", 0, Island.BOTTOM - 0.45, (Island.FRONT + Island.BACK) / 2)
                .box(2 * Island.HALF_WIDTH + 0.9, 0.9, depth)
                .color(Palette.WALNUT);
        plinth.add("plate", 0, 0, depth / 2).box(3.4, 0.4, 0.06).color(Palette.SAND);
        return plinth;
    }
}
