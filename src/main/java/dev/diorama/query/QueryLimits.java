package dev.diorama.query;

import dev.diorama.guard.Deadline;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.time.Duration;
import java.util.Locale;

/** The stated ceilings on one query. */
public record QueryLimits(int rays, int results, Duration time) {
    private static final int RESULTS_BETWEEN_MEMORY_CHECKS = 1 << 14;
    private static final int BYTES_PER_RESULT = 256;

    public void checkRays(int count) {
        check(count, rays, "rays");
    }

    /** To be called for each result, with its number. */
    void checkResult(int number) {
        check(number, results, "results");
        if (number % RESULTS_BETWEEN_MEMORY_CHECKS == 0) {
            Memory.reserve((long) RESULTS_BETWEEN_MEMORY_CHECKS * BYTES_PER_RESULT, "Holding the query's results");
        }
    }

    public Deadline start() {
        return new Deadline(time);
    }

    private static void check(int count, int limit, String what) {
        if (count > limit) {
            throw Refusal.tooLarge(String.format(
                    Locale.ROOT,
                    "The query has more than the limit of %,d %s. The setting is diorama.limits.%s.",
                    limit,
                    what,
                    what));
        }
    }
}
