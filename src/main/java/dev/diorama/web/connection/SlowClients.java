package dev.diorama.web.connection;

import dev.diorama.guard.Account;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Reservation;
import dev.diorama.service.runtime.Meters;
import dev.diorama.web.connection.ClientSocket.Phase;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Drops the slowest clients when threads, connections or memory run short, and only then. A client's lag grows while the
 * service waits for it, and shrinks with the bytes that it moves, so a slow line outlasts one that stalls or trickles.
 */
@Component
final class SlowClients implements AutoCloseable {
    private static final Duration BETWEEN_SWEEPS = Duration.ofMillis(100);
    private static final double STEADY_BYTES_PER_SECOND = 32 << 10;

    /** In seconds. With less lag a client is not dropped for a thread or a connection. */
    private static final double TOLERATED_LAG = 0.5;

    /** Memory is often short for a moment only, so a client must have lagged for longer. */
    private static final double TOLERATED_LAG_FOR_MEMORY = 2;

    /** Clients are dropped from this share of a limit on, so that a newcomer always finds room. */
    private static final double CROWDED = 0.875;

    private static final long WORTH_FREEING = 1 << 20;

    /** Clients that hold only their buffers are dropped for memory once those take a part in this many of the budget. */
    private static final int BUFFERS_SHARE = 8;

    private static final Map<Phase, Integer> BUFFER_BYTES =
            Map.of(Phase.IDLE, 20 << 10, Phase.HEAD, 80 << 10, Phase.REQUEST, 128 << 10, Phase.STREAM, 128 << 10);

    private record Sample(ClientSocket socket, Phase phase, long requestStart, long bytesMoved, double lag) {}

    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("slow-clients-"));
    private final Account buffers = Account.held();
    private final Map<ClientSocket, Reservation> reservations = new ConcurrentHashMap<>();
    private final Runnable stopReclaiming;
    private final Meters meters;
    private Map<ClientSocket, Sample> samples = Map.of();
    private volatile boolean memoryIsShort;

    SlowClients(Meters meters) {
        this.meters = meters;
        this.stopReclaiming = Budget.HEAP.addReclaimer(Budget.Reclaimable.STALLED_CLIENTS, () -> {
            memoryIsShort = true;
            return false;
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the executor stops.
    void watch(WatchedProtocol protocol) {
        sweeper.scheduleWithFixedDelay(() -> sweep(protocol), 0, BETWEEN_SWEEPS.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Notes what dropping the client would free, until the reservation ends. */
    void holds(ClientSocket socket, Reservation memory) {
        reservations.put(socket, memory);
        memory.onClose(() -> reservations.remove(socket));
    }

    private void sweep(WatchedProtocol protocol) {
        Map<ClientSocket, Sample> now = new HashMap<>();
        protocol.sockets().forEach(socket -> now.put(socket, sample(socket)));
        samples = now;
        buffers.set(now.values().stream()
                .mapToLong(sample -> BUFFER_BYTES.getOrDefault(sample.phase(), 0))
                .sum());
        int demand = protocol.threadsWanted();
        if (demand > protocol.getMaxThreads() * CROWDED) {
            dropSlowest(
                    demand - (long) (protocol.getMaxThreads() * CROWDED),
                    TOLERATED_LAG,
                    sample -> sample.phase() == Phase.REQUEST);
        }
        dropSlowest(now.size() - (long) (protocol.getMaxConnections() * CROWDED), TOLERATED_LAG, sample -> true);
        if (memoryIsShort) {
            memoryIsShort = false;
            boolean buffersMatter = buffers.bytes() > Budget.HEAP.limit() / BUFFERS_SHARE;
            dropSlowest(Long.MAX_VALUE, TOLERATED_LAG_FOR_MEMORY, sample -> buffersMatter || holdsMuch(sample));
        }
    }

    private boolean holdsMuch(Sample sample) {
        Reservation memory = reservations.get(sample.socket());
        return memory != null && memory.heldBytes() > WORTH_FREEING;
    }

    private Sample sample(ClientSocket socket) {
        Phase phase = socket.phase();
        long start = socket.requestStart();
        long moved = socket.bytesMoved();
        Sample before = samples.get(socket);
        if (before == null || before.requestStart() != start || phase == Phase.STREAM) {
            return new Sample(socket, phase, start, moved, 0);
        }
        double waited = socket.isWaitingForClient() ? BETWEEN_SWEEPS.toMillis() / 1000.0 : 0;
        double earned = Math.abs(moved - before.bytesMoved()) / STEADY_BYTES_PER_SECOND;
        return new Sample(socket, phase, start, moved, Math.max(0, before.lag() + waited - earned));
    }

    private void dropSlowest(long count, double toleratedLag, Predicate<Sample> among) {
        if (count <= 0) {
            return;
        }
        List<Sample> slowest = samples.values().stream()
                .filter(sample -> sample.lag() > toleratedLag && sample.socket().isWaitingForClient())
                .filter(among)
                .sorted(Comparator.comparingDouble(Sample::lag).reversed())
                .limit(count)
                .toList();
        for (Sample sample : slowest) {
            sample.socket().shutDown();
            samples.remove(sample.socket());
            meters.clientDropped();
        }
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
        stopReclaiming.run();
        buffers.release();
    }
}
