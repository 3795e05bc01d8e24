package dev.diorama.guard;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds a value that can be made again, such as a mesh's BVH. It is charged to the heap's budget, and dropped when memory
 * is short: by the clock algorithm, so those that have not been used lately go first. It needs no closing.
 */
public final class Cached<T> {
    /** The holder and its entry. */
    private static final long OVERHEAD = 192;

    /** Values up to this size may outlast their charge while they are read: the budget leaves room for that. */
    private static final long LARGEST_UNHELD = Budget.HEAP.limit() / 512;

    /** In the order of the clock's hand. It is also the lock for changes. */
    private static final Set<Charge> CHARGES = new LinkedHashSet<>();

    private static long chargedBytes;

    private static final ReferenceQueue<Cached<?>> COLLECTED = new ReferenceQueue<>();

    static {
        Runnable unused = Budget.HEAP.addReclaimer(Budget.Reclaimable.CACHES, Cached::dropOne);
    }

    /** Weak, so that a value goes with its owner. */
    private static final class Charge extends WeakReference<Cached<?>> {
        final Account account = new Account(Budget.HEAP);
        final long bytes;

        Charge(Cached<?> holder, long bytes) {
            super(holder, COLLECTED);
            this.bytes = bytes;
            account.set(bytes);
        }
    }

    private volatile @Nullable T value;
    private volatile @Nullable Charge charge;

    /** Read and written with no lock: a lost update only changes the order of eviction. */
    private boolean usedLately;

    public @Nullable T get() {
        if (!usedLately) {
            usedLately = true;
        }
        return value;
    }

    /** What all values take together. Work that needs the room can have it. */
    public static long totalBytes() {
        synchronized (CHARGES) {
            return chargedBytes;
        }
    }

    /**
     * Drops values until {@code coming} bytes more leave a third of the room that caches could have. The collector needs it
     * where values come and go all the time.
     */
    public static void leaveSlackFor(long coming) {
        boolean goesOn = true;
        while (goesOn) {
            goesOn = totalBytes() + coming > 2 * (Budget.HEAP.limit() - Budget.HEAP.used()) && dropOne();
        }
    }

    /** As {@link #get}, and a large value stays charged until the thread has gone on to others. */
    public @Nullable T use() {
        Charge current = charge;
        if (current != null && current.bytes > LARGEST_UNHELD) {
            Memory.current().use(current.account);
        }
        return get();
    }

    /** As {@link #get}, and the value is not dropped before the thread's reservation ends. */
    public @Nullable T hold() {
        synchronized (CHARGES) {
            Charge current = charge;
            if (current != null) {
                Memory.current().hold(current.account);
            }
            return get();
        }
    }

    /** Keeps a value whose making was reserved for, and returns it. */
    public T set(T made, long bytes) {
        synchronized (CHARGES) {
            for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
                refund((Charge) gone);
            }
            clear();
            value = made;
            Charge added = new Charge(this, bytes + OVERHEAD);
            CHARGES.add(added);
            added.account.hold();
            chargedBytes += added.bytes;
            charge = added;
        }
        return made;
    }

    public void clear() {
        if (value == null) {
            return;
        }
        synchronized (CHARGES) {
            value = null;
            Charge current = charge;
            if (current != null) {
                refund(current);
            }
            charge = null;
        }
    }

    private static void refund(Charge charge) {
        if (CHARGES.remove(charge)) {
            charge.account.release();
            chargedBytes -= charge.bytes;
        }
    }

    private static boolean dropOne() {
        synchronized (CHARGES) {
            int count = CHARGES.size();
            for (int step = 0; step < 2 * count; step++) {
                Iterator<Charge> hand = CHARGES.iterator();
                Charge oldest = hand.next();
                Cached<?> holder = oldest.get();
                if (holder == null) {
                    refund(oldest);
                    return true;
                }
                if ((!holder.usedLately || step >= count) && !oldest.account.isShared()) {
                    holder.clear();
                    return true;
                }
                holder.usedLately = false;
                hand.remove();
                CHARGES.add(oldest);
            }
            return false;
        }
    }
}
