package dev.diorama.guard.isolation;

import com.sun.management.OperatingSystemMXBean;
import dev.diorama.guard.Limits;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/**
 * What one job may use.
 *
 * @param processorTime unlike the time on the clock, this does not depend on how busy the machine is
 * @param residentBytes of the whole child process
 */
record Caps(Duration processorTime, long residentBytes) {
    private static final long RUNTIME_BYTES = 256 << 20;
    private static final int LEAST_SECONDS = 20;
    private static final int SECONDS_PER_MIB = 2;
    private static final int SLOWEST_MACHINE = 10;
    private static final long MACHINE_BYTES =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();

    static Caps of(long inputBytes, Limits limits) {
        return new Caps(
                Duration.ofSeconds(LEAST_SECONDS + SECONDS_PER_MIB * (inputBytes >> 20)),
                RUNTIME_BYTES + Math.min(limits.decodedBytes(), MACHINE_BYTES / 2));
    }

    /** For a child that is stuck without working. */
    Duration clockTime() {
        return processorTime.multipliedBy(SLOWEST_MACHINE);
    }
}
