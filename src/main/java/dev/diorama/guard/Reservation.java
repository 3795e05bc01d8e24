package dev.diorama.guard;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one request or job holds until it ends. One that is opened within another is for scratch memory, which
 * goes back sooner. See {@link Memory#open}.
 */
public final class Reservation implements AutoCloseable {
    /** Taken from the budget at once, so that many small amounts cost little. */
    private static final long CHUNK = 16 << 10;

    /** Two meshes and their trees. */
    private static final int MOST_IN_USE = 4;

    final Budget budget;

    private final @Nullable Reservation outer;
    private final Account own;
    private final Set<Account> held = new HashSet<>();
    /** The least recently used first. */
    private final List<Account> inUse = new ArrayList<>();

    private final List<Runnable> closers = new ArrayList<>();
    private long spare;
    private long peak;
    private boolean closed;

    Reservation(Budget budget, @Nullable Reservation outer) {
        this.budget = budget;
        this.outer = outer;
        this.own = new Account(budget);
        hold(own);
    }

    /** Charges to this reservation what {@code work} reserves on this thread, which is not the one that opened it. */
    public <T> T serve(Supplier<T> work) {
        Reservation before = Memory.bind(this);
        try {
            return work.get();
        } finally {
            Memory.bind(before);
        }
    }

    /** Keeps an account counted until this ends. */
    public synchronized void hold(Account account) {
        if (!closed && held.add(account)) {
            account.hold();
        }
    }

    /** Keeps an account counted until a few others have been used, or memory is short. */
    synchronized void use(Account account) {
        if (closed) {
            return;
        }
        if (!inUse.remove(account)) {
            account.hold();
        }
        inUse.add(account);
        keepNewest(MOST_IN_USE);
    }

    void stopUsingAllBut(int newest) {
        int kept = keepNewest(newest);
        if (outer != null) {
            outer.stopUsingAllBut(newest - kept);
        }
    }

    private synchronized int keepNewest(int count) {
        while (inUse.size() > count) {
            inUse.remove(0).release();
        }
        return inUse.size();
    }

    public synchronized boolean isOpen() {
        return !closed;
    }

    /** Runs {@code action} when this ends, or now if it has. */
    public void onClose(Runnable action) {
        synchronized (this) {
            if (!closed) {
                closers.add(action);
                return;
            }
        }
        action.run();
    }

    /** The most that was reserved here at one time, with the scratch memory within. */
    public synchronized long peak() {
        return Math.max(peak, own.bytes());
    }

    /** With the accounts that it holds. */
    public long heldBytes() {
        return accounts().stream().mapToLong(Account::bytes).sum();
    }

    void reserve(long bytes, String work) {
        if (!takeFromSpare(bytes)) {
            long taken = Math.max(bytes, CHUNK);
            Memory.take(budget, taken, budget.ceiling(reservedInAll() + taken, false), own, work);
            add(taken, taken - bytes);
        }
    }

    boolean tryReserve(long bytes) {
        boolean fits = budget.takeFromCaches(bytes, budget.largeLimit());
        if (fits) {
            add(bytes, 0);
        }
        return fits;
    }

    private synchronized boolean takeFromSpare(long bytes) {
        boolean suffices = bytes <= spare;
        spare -= suffices ? bytes : 0;
        return suffices;
    }

    private synchronized void add(long taken, long unused) {
        own.addTaken(taken);
        spare += unused;
    }

    private long reservedInAll() {
        return own.bytes() + (outer == null ? 0 : outer.reservedInAll());
    }

    /** What would still be in use if all other work ended: this work's own memory, its scenes, and {@code growing}. */
    long neededWith(Account growing) {
        Set<Account> accounts = new HashSet<>(Set.of(growing));
        for (Reservation level = this; level != null; level = level.outer) {
            accounts.addAll(level.accounts());
        }
        return accounts.stream().mapToLong(Account::bytes).sum();
    }

    private synchronized List<Account> accounts() {
        return List.copyOf(held);
    }

    private synchronized void noteScratch(long bytes) {
        peak = Math.max(peak, own.bytes() + bytes);
    }

    /** Only the thread that opened it may close it. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        Memory.bind(outer);
        if (outer != null) {
            outer.noteScratch(peak());
        }
        closers.forEach(Runnable::run);
        held.forEach(Account::release);
        keepNewest(0);
    }
}
