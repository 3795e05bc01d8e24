package dev.diorama.guard;

/**
 * The share of the {@link Budget} that one thing holds, such as a scene or a body on its way in. It counts for as long as
 * anyone holds it. Any thread may use it.
 */
public final class Account {
    private final Budget budget;
    private long bytes;
    private int holders;

    /** Nobody holds it yet. */
    public Account() {
        this(Memory.budget());
    }

    Account(Budget budget) {
        this.budget = budget;
    }

    /** An account that the caller holds, and must {@link #release}. */
    public static Account held() {
        Account account = new Account();
        account.hold();
        return account;
    }

    public synchronized long bytes() {
        return bytes;
    }

    /** Whether it would still count if one holder let go. */
    public synchronized boolean isShared() {
        return holders > 1;
    }

    public synchronized void hold() {
        if (holders++ == 0) {
            budget.adjust(bytes);
        }
    }

    public synchronized void release() {
        if (--holders == 0) {
            budget.adjust(-bytes);
        }
    }

    /** Call it before allocating. It refuses as {@link Memory#reserve} does. */
    public void grow(long more, String work) {
        Memory.take(budget, more, budget.ceiling(bytes() + more, true), this, work);
        addTaken(more);
    }

    /** As {@link #grow}, for what ends with a request, and so may use the room that is kept for small ones. */
    public void growForRequest(long more, String work) {
        Memory.take(budget, more, budget.ceiling(bytes() + more, false), this, work);
        addTaken(more);
    }

    /** For bytes that the budget counts already. */
    synchronized void addTaken(long more) {
        bytes += more;
        if (holders == 0) {
            budget.adjust(-more);
        }
    }

    /** For what has shrunk, or is allocated already. It never waits or refuses; later work makes up for any excess. */
    public synchronized void set(long total) {
        if (holders > 0) {
            budget.adjust(total - bytes);
        }
        bytes = total;
    }
}
