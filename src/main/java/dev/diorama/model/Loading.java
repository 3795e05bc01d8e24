package dev.diorama.model;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the reading of one file has used of the limits so far, and what it has to warn of. */
public final class Loading {
    private static final int MOST_WARNINGS = 50;
    /** The heap is checked this often, since a file can fill it with pieces that are each too small to check. */
    private static final long CHECKED_EVERY = 4 << 20;

    private final Limits limits;
    private final Set<String> warnings = new LinkedHashSet<>();
    private boolean moreWarnings;
    private long decodedBytes;
    private long uncheckedBytes;

    public Loading(Limits limits) {
        this.limits = limits;
    }

    public Limits limits() {
        return limits;
    }

    /** Counts decoded bytes that the model does not keep. */
    public void count(long bytes) {
        decodedBytes += bytes;
        limits.checkDecodedBytes(decodedBytes);
    }

    /** Counts decoded bytes that are about to be allocated, and checks that they fit. */
    public void reserve(long bytes) {
        count(bytes);
        uncheckedBytes += bytes;
        if (uncheckedBytes >= CHECKED_EVERY) {
            Memory.require(uncheckedBytes, "Reading the model");
            uncheckedBytes = 0;
        }
    }

    /** A repeated warning is given once. */
    public void warn(String warning) {
        if (warnings.size() < MOST_WARNINGS) {
            warnings.add(warning);
        } else if (!warnings.contains(warning)) {
            moreWarnings = true;
        }
    }

    List<String> warnings() {
        List<String> all = new ArrayList<>(warnings);
        if (moreWarnings) {
            all.add("Further warnings are left out.");
        }
        return List.copyOf(all);
    }
}
