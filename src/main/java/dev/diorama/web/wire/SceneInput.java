package dev.diorama.web.wire;

import dev.diorama.edit.Edit;
import dev.diorama.geometry.UpAxis;
import dev.diorama.scene.Display;
import java.util.List;

/** Reads a scene's settings. Those that are not given stay as they are, and null brings back the default. */
public final class SceneInput {
    /** The last four are what a read adds. They are ignored, so that an answer can be sent back. */
    private static final List<String> FIELDS =
            List.of("up", "background", "toneMapping", "exposure", "clock", "id", "revision", "nodeCount", "bounds");

    private SceneInput() {}

    public static Edit read(Value settings) {
        Value clock = settings.object(FIELDS).optional("clock", given -> given.object(List.of("time", "speed")));
        return Edit.of(scene -> {
            scene.changeDisplay(current -> merge(settings, current));
            if (clock != null) {
                scene.setClock(clock.optional("time", Value::number), clock.optional("speed", Value::number));
            }
        });
    }

    private static Display merge(Value settings, Display current) {
        Display usual = Display.DEFAULT;
        return new Display(
                settings.merged("up", current.up(), usual.up(), up -> up.choice(UpAxis.class)),
                settings.merged("background", current.background(), usual.background(), ViewInput::background),
                settings.merged(
                        "toneMapping",
                        current.toneMapping(),
                        usual.toneMapping(),
                        mapping -> mapping.choice(Display.ToneMapping.class)),
                settings.merged("exposure", current.exposure(), usual.exposure(), Value::notNegative));
    }
}
