package dev.diorama.web.wire;

import dev.diorama.edit.Edit;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonOutput;
import dev.diorama.json.Value;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Display.AssetEnvironment;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.web.wire.view.ViewInput;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads a scene's settings. Those that are not given stay as they are, and null brings back the default. */
public final class SceneInput {
    /** The last five are what a read adds. They are ignored, so that an answer can be sent back. */
    private static final List<String> FIELDS = List.of(
            "up",
            "background",
            "toneMapping",
            "exposure",
            "shadows",
            "occlusion",
            "environment",
            "environmentHash",
            "environmentIntensity",
            "gravity",
            "physics",
            "clock",
            "id",
            "revision",
            "nodeCount",
            "bounds",
            "animated");

    private SceneInput() {}

    /** {@code environments} finds one by the id of its asset and, if that is given, its hash. */
    public static Edit read(Value settings, BiFunction<String, @Nullable String, AssetEnvironment> environments) {
        Value clock = settings.object(FIELDS)
                .optional("clock", given -> given.object(List.of("time", "speed", "start", "end")));
        Value hash = settings.get("environmentHash");
        if (hash != null && !settings.mentions("environment")) {
            throw hash.invalid("goes with an 'environment'");
        }
        // Here, so that no file is read in the writer's turn.
        AssetEnvironment environment = settings.optional(
                "environment",
                id -> id.located(() -> environments.apply(id.text(), hash == null ? null : hash.text())));
        return Edit.of(scene -> {
            scene.changeDisplay(current -> merge(settings, current, environment));
            if (clock != null) {
                scene.setClock(
                        clock.optional("time", Value::number),
                        clock.optional("speed", Value::number),
                        current -> merge(clock, current));
            }
        });
    }

    private static SceneClock.Span merge(Value clock, SceneClock.Span current) {
        Double start = clock.merged("start", current.start(), Value::number);
        Double end = clock.merged("end", current.end(), Value::number);
        if (start != null && end != null && end <= start) {
            throw Refusal.invalid("The clock's end, " + JsonOutput.format(end) + ", must come after its start, "
                            + JsonOutput.format(start) + ".")
                    .at(clock.pointer() + (clock.mentions("end") ? "/end" : "/start"));
        }
        return new SceneClock.Span(start, end);
    }

    private static Display merge(Value settings, Display current, @Nullable AssetEnvironment environment) {
        Display usual = Display.DEFAULT;
        UpAxis up = settings.merged("up", current.up(), usual.up(), axis -> axis.choice(UpAxis.class));
        return new Display(
                up,
                settings.merged("background", current.background(), usual.background(), ViewInput::background),
                settings.merged(
                        "toneMapping",
                        current.toneMapping(),
                        usual.toneMapping(),
                        mapping -> mapping.choice(Display.ToneMapping.class)),
                settings.merged("exposure", current.exposure(), usual.exposure(), Value::notNegative),
                settings.merged("shadows", current.shadows(), usual.shadows(), Value::bool),
                settings.mentions("environment") ? environment : current.environment(),
                settings.merged("environmentIntensity", current.environmentIntensity(), Value::notNegative),
                settings.merged("occlusion", current.occlusion(), usual.occlusion(), Value::bool),
                merge(settings, current.physics(), up));
    }

    private static Display.Physics merge(Value settings, Display.Physics current, UpAxis up) {
        Vec3 gravity = settings.merged(
                "gravity", current.gravity(), given -> given.vectorWithin(Display.Physics.STRONGEST_GRAVITY));
        return new Display.Physics(
                // A read spells the default out. Sent back, it goes on following the up axis.
                Display.Physics.DEFAULT.gravity(up).equals(gravity) ? null : gravity,
                settings.merged(
                        "physics",
                        current.running(),
                        false,
                        physics -> physics.object(List.of("running"))
                                .merged("running", current.running(), false, Value::bool)));
    }
}
