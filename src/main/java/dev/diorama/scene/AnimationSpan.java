package dev.diorama.scene;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Playback;
import dev.diorama.animation.Puppet;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Particles;
import dev.diorama.scene.component.SceneClock;
import java.util.DoubleSummaryStatistics;

/**
 * The scene times in which all keyframes and clips play through once. Spins and particles have no ends, so one round of them counts only
 * in a scene that has nothing else.
 */
final class AnimationSpan {
    private final DoubleSummaryStatistics keyed = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics endless = new DoubleSummaryStatistics();

    /** The node's own controllers and particles. */
    void add(Components own) {
        for (Controller controller : own.list(Controllers.TYPE)) {
            if (controller.motion() instanceof Controller.Keyframes keys) {
                addKeyed(keys.curve().start(), keys.curve().end(), controller.speed(), controller.phase());
            } else if (controller.motion() instanceof Controller.Travel travel) {
                addKeyed(0, travel.route().positions().end(), controller.speed(), controller.phase());
            } else if (controller.motion() instanceof Controller.Spin spin) {
                include(endless, 0, 360 / Math.abs(spin.degPerSecond() * controller.speed()));
            }
        }
        Particles particles = own.get(Particles.TYPE);
        if (particles != null && particles.move() && particles.time() != null && particles.lifetime() != null) {
            include(endless, particles.time(), particles.time() + particles.lifetime());
        }
    }

    void add(Playback playback, Puppet.Role role) {
        addKeyed(0, role.duration(), playback.speed(), playback.phase());
    }

    SceneClock.Span result() {
        DoubleSummaryStatistics times = keyed.getCount() > 0 ? keyed : endless;
        // Adding zero makes a negative zero plain.
        return times.getMin() < times.getMax()
                ? new SceneClock.Span(times.getMin() + 0.0, times.getMax() + 0.0)
                : SceneClock.Span.OPEN;
    }

    private void addKeyed(double start, double end, double speed, double phase) {
        include(keyed, (start - phase) / speed, (end - phase) / speed);
    }

    /** What stands still has no span. */
    private static void include(DoubleSummaryStatistics times, double from, double to) {
        if (Double.isFinite(from) && Double.isFinite(to) && from != to) {
            times.accept(SceneClock.limited(from));
            times.accept(SceneClock.limited(to));
        }
    }
}
