package dev.diorama.service.physics;

import dev.diorama.edit.Edit;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Refusal;
import dev.diorama.physics.Impulse;
import dev.diorama.physics.Simulation;
import dev.diorama.physics.capture.BodySpec;
import dev.diorama.physics.capture.PhysicsLimits;
import dev.diorama.physics.form.Blueprint;
import dev.diorama.physics.form.Form;
import dev.diorama.physics.form.Frame;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.request.Write;
import dev.diorama.service.runtime.Settings;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Service;

/** Runs simulations and impulses on their callers' threads. The long work of either holds no lock. */
@Service
public final class Simulator {
    /** {@code warnings} say why some bodies were not simulated. */
    public record Run(long revision, Simulation.Result result, List<String> warnings) {}

    private static final int MOST_WARNINGS = 5;
    private static final long NANOS_BETWEEN_CALLER_CHECKS = 20_000_000;

    private record Struck(BodySpec spec, double time) {}

    private final Scenes scenes;
    private final PhysicsLimits limits;

    Simulator(Scenes scenes, Settings settings) {
        this.scenes = scenes;
        this.limits = settings.limits().toPhysicsLimits();
    }

    /** Writes nothing. */
    public Run run(Read read, Simulation simulation) {
        Runnable checkTime = startTimer();
        PinnedScene source = new PinnedScene(scenes, read.scene());
        Simulation.Start start = scenes.read(read, (graph, time) -> {
            source.pin(graph);
            return simulation.start(graph, time, limits);
        });
        return new Run(
                start.revision(),
                simulation.run(start, source, limits, checkTime),
                start.found().leftAlone().stream().limit(MOST_WARNINGS).toList());
    }

    public Receipt strike(Write write, Impulse impulse) {
        return scenes.prepareAndWrite(write, () -> {
            Struck before = scenes.read(
                    Read.now(write.scene()),
                    (graph, time) -> new Struck(impulse.find(graph, time, time, limits.queries()), time));
            Blueprint blueprint = before.spec().blueprint(Frame.of(before.spec().world()));
            Form form = build(before.spec(), blueprint);
            return Edit.of(scene -> {
                // It may have moved since, which changes the lever but not the form.
                BodySpec now = impulse.find(scene.graph(), scene.time(), before.time(), limits.queries());
                if (now.ordinal() != before.spec().ordinal() || !now.members().equals(blueprint.members())) {
                    throw now.about(Refusal.conflict(
                            "Its geometry was written while its mass was worked out. Send the impulse again."));
                }
                impulse.strike(scene.graph(), now, form);
            });
        });
    }

    private Form build(BodySpec spec, Blueprint blueprint) {
        try {
            return blueprint.build(limits.files(), startTimer());
        } catch (Refusal refusal) {
            throw spec.about(refusal);
        }
    }

    private Runnable startTimer() {
        Duration allowed = limits.queries().time();
        Caller caller = Caller.current();
        long start = System.nanoTime();
        long[] askedAt = {start};
        return () -> {
            long now = System.nanoTime();
            if (now - start > allowed.toNanos()) {
                throw Refusal.tooLarge(
                        "The simulation takes more than the limit of " + allowed.toMillis()
                                + " ms, and nothing was changed. Ask for fewer seconds at a time. The setting is diorama.limits.query-time.");
            }
            if (now - askedAt[0] > NANOS_BETWEEN_CALLER_CHECKS) {
                askedAt[0] = now;
                caller.requirePresent();
            }
        };
    }
}
