package dev.diorama.guard;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a structure that changes, such as a scene: a value counts once, however often it is used. One thread at a
 * time may change it.
 *
 * <p>A reader may keep values after the structure has let go of them, as a slow download keeps a replaced mesh. So a
 * reader takes a {@link #lease}, and those values stay charged until no lease from their time is left.
 */
public final class RetainedSize {
    /** For a {@link Shared} and its place in the table. */
    private static final int ENTRY_BYTES = 64;

    /** A smaller part of a value counts as that value's own, even if others hold it too. */
    private static final int SMALLEST_SHARED = 256;

    private static final long CHARGED_AHEAD = 16 << 10;

    /** A value that counts once. What it holds is noted, so that it goes for exactly what it came for. */
    private static final class Shared {
        final Object value;
        final int cameInEpoch;
        int uses = 1;
        long bytes;
        List<Shared> parts = List.of();

        Shared(Object value, int cameInEpoch) {
            this.value = value;
            this.cameInEpoch = cameInEpoch;
        }
    }

    /** The oldest and the newest epoch whose readers may have some value. */
    private record Readers(int from, int to) {}

    public final Account account = new Account();

    private final IdentityHashMap<Object, Shared> shared = new IdentityHashMap<>();
    private final LongSupplier ownBytes;
    private long bytes;

    // The state of one weighing.
    private final List<Object> path = new ArrayList<>();
    private final List<Shared> parts = new ArrayList<>();
    private final Consumer<@Nullable Object> weigher = this::weighPart;
    private long weighed;

    // Guarded by this.
    private final NavigableMap<Integer, Integer> leasesByEpoch = new TreeMap<>();
    private final Map<Readers, Long> keptByReaders = new HashMap<>();
    private long keptBytes;
    private int epoch;

    /** {@code ownBytes} gives the size of the structure's own arrays. */
    public RetainedSize(LongSupplier ownBytes) {
        this.ownBytes = ownBytes;
    }

    /** The size of one value with all that it holds. */
    public static long of(Object value) {
        RetainedSize size = new RetainedSize(() -> 0);
        size.retain(value);
        return size.bytes;
    }

    public long bytes() {
        return bytes + ownBytes.getAsLong();
    }

    /** For what is not shared, such as an id. It may be negative. */
    public void add(long more) {
        bytes += more;
    }

    public void retain(Object value) {
        Shared known = shared.get(value);
        if (known != null) {
            known.uses++;
        } else {
            share(value, weigh(value, ObjectLayout.of(value)), 0);
        }
    }

    /** Returns whether that was the value's last use. */
    public boolean release(Object value) {
        return release(requireNonNull(shared.get(value)));
    }

    /** For a value that has let go of some of its parts. Nothing happens if it is not here. */
    public void reweigh(Object value) {
        Shared entry = shared.get(value);
        if (entry != null) {
            List<Shared> before = entry.parts;
            bytes -= entry.bytes;
            fill(entry, weigh(value, ObjectLayout.of(value)), 0);
            before.forEach(this::release);
        }
    }

    private boolean release(Shared entry) {
        if (--entry.uses > 0) {
            return false;
        }
        shared.remove(entry.value);
        bytes -= entry.bytes;
        keepForReaders(entry.cameInEpoch, entry.bytes);
        entry.parts.forEach(this::release);
        return true;
    }

    /** Returns the bytes of the value and its small parts, and adds its large parts to {@link #parts}. */
    private long weigh(Object value, ObjectLayout layout) {
        long outer = weighed;
        weighed = layout.ownBytes(value);
        path.add(value);
        layout.forEachHeld(value, weigher);
        path.remove(path.size() - 1);
        long own = weighed;
        weighed = outer;
        return own;
    }

    private void weighPart(@Nullable Object part) {
        if (part == null) {
            return;
        }
        ObjectLayout layout = ObjectLayout.of(part);
        if (layout.isSmallLeaf(part, SMALLEST_SHARED)) {
            weighed += layout.ownBytes(part);
            return;
        }
        Shared known = shared.get(part);
        if (known != null) {
            known.uses++;
            parts.add(known);
        } else if (!isOnPath(part)) {
            int firstPart = parts.size();
            long own = weigh(part, layout);
            if (own < SMALLEST_SHARED) {
                weighed += own;
            } else {
                parts.add(share(part, own, firstPart));
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Only the same object closes a cycle.
    private boolean isOnPath(Object part) {
        for (Object outer : path) {
            if (outer == part) {
                return true;
            }
        }
        return false;
    }

    /** Takes over the parts from {@code firstPart} on. */
    private Shared share(Object value, long own, int firstPart) {
        Shared entry = new Shared(value, epoch);
        shared.put(value, entry);
        fill(entry, own, firstPart);
        return entry;
    }

    private void fill(Shared entry, long own, int firstPart) {
        entry.parts = List.of();
        if (firstPart < parts.size()) {
            List<Shared> held = parts.subList(firstPart, parts.size());
            entry.parts = List.copyOf(held);
            held.clear();
        }
        entry.bytes = ENTRY_BYTES + own + (long) Long.BYTES * entry.parts.size();
        bytes += entry.bytes;
    }

    /** For a structure that hands its values to another, which then answers for them. It must not change again. */
    public void disownValues() {
        account.set(ownBytes.getAsLong());
    }

    /** Has the account cover all that was added, and {@code coming} bytes more. It refuses as {@link Memory#reserve} does. */
    public void charge(long coming, String work) {
        long uncovered = uncovered() + coming;
        if (uncovered > 0) {
            account.grow(uncovered + CHARGED_AHEAD, work);
        }
    }

    private synchronized long uncovered() {
        return bytes() + keptBytes - account.bytes();
    }

    /** Ends a series of changes: the account is set to what is held now. */
    public synchronized void settle() {
        epoch++;
        account.set(bytes() + keptBytes);
    }

    /** Keeps all that is here now charged until the result is run, once. No change may be under way. */
    public synchronized Runnable lease() {
        int taken = epoch;
        account.hold();
        leasesByEpoch.merge(taken, 1, Integer::sum);
        return () -> endLease(taken);
    }

    private synchronized void keepForReaders(int cameInEpoch, long valueBytes) {
        Integer oldest = leasesByEpoch.isEmpty() ? null : leasesByEpoch.higherKey(cameInEpoch);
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
