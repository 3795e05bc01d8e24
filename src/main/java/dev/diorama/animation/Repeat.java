package dev.diorama.animation;

/** What happens to time outside an animation's span. */
public enum Repeat {
    CLAMP,
    /** Starts again. */
    WRAP,
    /** Plays back and forth. */
    CYCLE;

    /** The time within the span that stands for {@code time}. */
    public double fold(double time, double start, double end) {
        double span = end - start;
        if (this == CLAMP || span <= 0) {
            return Math.max(start, Math.min(time, end));
        }
        double period = this == WRAP ? span : 2 * span;
        double into = (time - start) % period;
        into += into < 0 ? period : 0;
        return start + (into > span ? period - into : into);
    }

    /** Whether the folded time runs backwards just after {@code time}. */
    public boolean isReturning(double time, double start, double end) {
        double rounds = (time - start) / (2 * (end - start));
        return this == CYCLE && rounds - Math.floor(rounds) >= 0.5;
    }
}
