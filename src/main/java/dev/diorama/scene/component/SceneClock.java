package dev.diorama.scene.component;

import dev.diorama.guard.Limits;
import java.time.Duration;
import java.time.Instant;

/** A scene's time: it read {@code time} at the wall instant {@code since}, and runs on at {@code speed}. */
public record SceneClock(double time, double speed, Instant since) {
    public static SceneClock startedAt(Instant now) {
        return new SceneClock(0, 1, now);
    }

    public double timeAt(Instant now) {
        Duration elapsed = Duration.between(since, now);
        return limited(time + speed * (elapsed.toMillis() / 1e3));
    }

    /** A clock stops at the largest time that a request may name. */
    public static double limited(double time) {
        return Math.max(-Limits.LARGEST_NUMBER, Math.min(Limits.LARGEST_NUMBER, time));
    }
}
