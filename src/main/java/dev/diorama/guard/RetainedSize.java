package dev.diorama.guard;

import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.objects.Object2LongOpenCustomHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a structure that changes, such as a scene: a value counts once, however often it is used. One thread at a
 * time may change it.
 *
 * <p>A reader may keep values after the structure has let go of them, as a slow download keeps a replaced mesh. So a
 * reader takes a {@link #lease}, and those values stay charged until no lease from their time is left.
 */
public final class RetainedSize {
    /** For a value's place in {@link #uses}, which is between three eighths and three quarters full. */
    private static final int ENTRY_BYTES = 32;

    private static final long CHARGED_AHEAD = 16 << 10;

    private static final Hash.Strategy<Weighed> BY_IDENTITY = new Hash.Strategy<>() {
        @Override
        public int hashCode(@Nullable Weighed value) {
            return System.identityHashCode(value);
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Weighed one, @Nullable Weighed other) {
            return one == other;
        }
    };

    /** The oldest and the newest epoch whose readers may have some value. */
    private record Readers(int from, int to) {}

    public final Account account = new Account();

    /** For each value: the epoch in which it came, in the high half, and the number of its uses. */
    private final Object2LongOpenCustomHashMap<Weighed> uses = new Object2LongOpenCustomHashMap<>(BY_IDENTITY);

    private final Consumer<Weighed> retainer = this::retain;
    private final Consumer<Weighed> releaser = this::release;
    private long bytes;

    // Guarded by this.
    private final NavigableMap<Integer, Integer> leasesByEpoch = new TreeMap<>();
    private final Map<Readers, Long> keptByReaders = new HashMap<>();
    private long keptBytes;
    private int epoch;

    /** The size of one value with all that it holds. */
    public static long of(Weighed value) {
        RetainedSize size = new RetainedSize();
        size.retain(value);
        return size.bytes;
    }

    public long bytes() {
        return bytes;
    }

    /** For what is not shared, such as the structure's own arrays. It may be negative. */
    public void add(long more) {
        bytes += more;
    }

    public void retain(Weighed value) {
        if (uses.addTo(value, 1) == 0) {
            uses.addTo(value, (long) epoch << Integer.SIZE);
            bytes += ENTRY_BYTES + value.heapBytes();
            value.forEachShared(retainer);
        }
    }

    public void release(Weighed value) {
        long before = uses.addTo(value, -1);
        if ((int) before == 1) {
            uses.removeLong(value);
            bytes -= ENTRY_BYTES + value.heapBytes();
            keepForReaders((int) (before >>> Integer.SIZE), value.heapBytes());
            value.forEachShared(releaser);
        }
    }

    /** Has the account cover all that was added, and {@code coming} bytes more. It refuses as {@link Memory#reserve} does. */
    public void charge(long coming, String work) {
        long uncovered = uncovered() + coming;
        if (uncovered > 0) {
            account.grow(uncovered + CHARGED_AHEAD, work);
        }
    }

    private synchronized long uncovered() {
        return bytes + keptBytes - account.bytes();
    }

    /** Ends a series of changes: the account is set to what is held now. */
    public synchronized void settle() {
        epoch++;
        account.set(bytes + keptBytes);
    }

    /** Keeps all that is here now charged until the result is run, once. No change may be under way. */
    public synchronized Runnable lease() {
        int taken = epoch;
        account.hold();
        leasesByEpoch.merge(taken, 1, Integer::sum);
        return () -> endLease(taken);
    }

    /** Whether a reader may still have any of it. */
    public synchronized boolean isLeased() {
        return !leasesByEpoch.isEmpty();
    }

    private synchronized void keepForReaders(int cameInEpoch, long valueBytes) {
        Integer oldest = leasesByEpoch.higherKey(cameInEpoch);
        if (oldest != null) {
            keptByReaders.merge(new Readers(oldest, leasesByEpoch.lastKey()), valueBytes, Long::sum);
            keptBytes += valueBytes;
        }
    }

    private synchronized void endLease(int taken) {
        if (leasesByEpoch.compute(taken, (key, count) -> count == null || count == 1 ? null : count - 1) == null) {
            keptByReaders.entrySet().removeIf(kept -> {
                Integer reader = leasesByEpoch.ceilingKey(kept.getKey().from());
                boolean isFree = reader == null || reader > kept.getKey().to();
                if (isFree) {
                    keptBytes -= kept.getValue();
                    account.set(account.bytes() - kept.getValue());
                }
                return isFree;
            });
        }
        account.release();
    }
}
