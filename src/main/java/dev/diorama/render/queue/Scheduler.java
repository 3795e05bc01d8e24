package dev.diorama.render.queue;

import dev.diorama.guard.Refusal;
import dev.diorama.guard.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Shares numbered GL contexts between scenes, round robin. A picture gets the lowest that is free, so a lone caller always
 * finds its shaders compiled and its meshes on the device.
 *
 * <p>Heavy pictures can hold all of them for long, so there is one spare, for a scene that has waited a while and has
 * nothing being drawn. Only a picture on the spare is ever preempted: when another needs it, and this one has had its
 * quantum. It then starts over, and its next quantum is twice the time that it had, which bounds the work thrown away.
 */
public final class Scheduler {
    static final Duration WAIT_FOR_SPARE = Duration.ofMillis(250);
    static final Duration FIRST_QUANTUM = Duration.ofSeconds(1);

    private final int spare;
    private final LongSupplier nanoTime;
    private final List<Ticket> waiting = new ArrayList<>();
    private final Map<Integer, Ticket> drawing = new HashMap<>();
    private final BitSet retired = new BitSet();
    private long turns;

    /** The contexts are numbered from 0, and the spare is number {@code contexts}. */
    public Scheduler(int contexts, LongSupplier nanoTime) {
        this.spare = contexts;
        this.nanoTime = nanoTime;
    }

    public synchronized Ticket enter(String scene) {
        return enqueue(new Ticket(scene, FIRST_QUANTUM.toNanos()));
    }

    private Ticket enqueue(Ticket ticket) {
        waiting.stream()
                .filter(other -> other.scene.equals(ticket.scene))
                .findAny()
                .ifPresent(other -> ticket.turn = other.turn);
        waiting.add(ticket);
        dispatch();
        return ticket;
    }

    private synchronized void dispatch() {
        for (int context = 0; context < spare && !waiting.isEmpty(); context++) {
            if (isFree(context)) {
                // Of equals, min takes the first: a scene's own pictures keep their order.
                grant(
                        waiting.stream()
                                .min(Comparator.comparingLong(ticket -> ticket.turn))
                                .orElseThrow(),
                        context);
            }
        }
        if (isFree(spare)) {
            nextOnSpare().ifPresent(ticket -> grant(ticket, spare));
        }
    }

    private boolean isFree(int context) {
        return !drawing.containsKey(context) && !retired.get(context);
    }

    private Optional<Ticket> nextOnSpare() {
        long now = nanoTime.getAsLong();
        return waiting.stream()
                .filter(ticket -> now - ticket.since >= WAIT_FOR_SPARE.toNanos())
                .filter(ticket -> drawing.values().stream().noneMatch(other -> other.scene.equals(ticket.scene)))
                .min(Comparator.<Ticket>comparingLong(ticket -> ticket.quantum)
                        .thenComparingLong(ticket -> ticket.turn));
    }

    private void grant(Ticket ticket, int context) {
        waiting.remove(ticket);
        drawing.put(context, ticket);
        ticket.context = context;
        ticket.since = nanoTime.getAsLong();
        sendToBack(ticket.scene);
        ticket.granted.countDown();
    }

    private void sendToBack(String scene) {
        long last = turns++;
        waiting.stream().filter(ticket -> ticket.scene.equals(scene)).forEach(ticket -> ticket.turn = last);
    }

    /** One picture's claim on a context. Once it has one, it must {@link #release} or retire it. */
    public final class Ticket {
        private final String scene;
        private final long quantum;
        private final CountDownLatch granted = new CountDownLatch(1);

        /** Its scene's place in the round. */
        private long turn = turns++;

        /** When it began to wait, or to be drawn. */
        private long since = nanoTime.getAsLong();

        private int context = -1;

        private Ticket(String scene, long quantum) {
            this.scene = scene;
            this.quantum = quantum;
        }

        /** Returns the number of its context. Refuses if none comes in time, or the thread's caller leaves. */
        public int await(Duration limit) {
            try {
                if (!Waits.atMost(limit, this::isGrantedWithin)) {
                    throw Refusal.busy("The renderer was busy with other pictures for as long as one may wait."
                            + " Try again in a moment.");
                }
                return context;
            } catch (Refusal refusal) {
                release();
                throw refusal;
            }
        }

        private boolean isGrantedWithin(long time, TimeUnit unit) throws InterruptedException {
            // The spare is earned by waiting, which no event announces.
            dispatch();
            return granted.await(time, unit);
        }

        /** Whether its drawing must stop, and start {@link #again} later. */
        public boolean isPreempted() {
            if (context != spare) {
                return false;
            }
            synchronized (Scheduler.this) {
                long had = nanoTime.getAsLong() - since;
                return nextOnSpare().filter(next -> had > next.quantum).isPresent();
            }
        }

        public void release() {
            synchronized (Scheduler.this) {
                waiting.remove(this);
                if (drawing.remove(context, this)) {
                    sendToBack(scene);
                }
                dispatch();
            }
        }

        /** The next ticket of a picture that was preempted, and has released this one. */
        public Ticket again() {
            synchronized (Scheduler.this) {
                return enqueue(new Ticket(scene, 2 * (nanoTime.getAsLong() - since)));
            }
        }

        /** Its context cannot be opened, so nobody is given that again. Returns the picture's next ticket. */
        public Ticket retireContext() {
            synchronized (Scheduler.this) {
                retired.set(context);
                release();
                return enqueue(new Ticket(scene, quantum));
            }
        }
    }
}
