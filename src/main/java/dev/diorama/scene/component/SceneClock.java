package dev.diorama.scene.component;

import dev.diorama.guard.Limits;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A scene's time: it read {@code time} at the wall instant {@code since}, and runs on at {@code speed}. */
public record SceneClock(double time, double speed, Instant since, Span span) {
    /** The stretch of time that a seek bar shows. The clock runs past it. A null end is left to the scene's animations. */
    public record Span(@Nullable Double start, @Nullable Double end) {
        public static final Span OPEN = new Span(null, null);

        /** Takes the ends that this one lacks from another, where they fit. With only an end, it starts at 0. */
        public Span orElse(Span other) {
            Double last = end != null || (other.end != null && start != null && other.end <= start) ? end : other.end;
            if (start != null || last == null) {
                return new Span(start, last);
            }
            double first = other.start != null && other.start < last ? other.start : 0;
            return new Span(first < last ? first : null, last);
        }
    }

    public SceneClock(double time, double speed, Instant since) {
        this(time, speed, since, Span.OPEN);
    }

    public SceneClock spanning(Span shown) {
        return new SceneClock(time, speed, since, shown);
    }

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
