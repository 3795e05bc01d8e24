package dev.diorama.service.runtime;

import dev.diorama.guard.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Component;

/**
 * Limits the requests that are being worked on, and gives no scene more than half of the places. Each holds a thread, so
 * this keeps threads free for the other scenes and for the health probes. One that waits for its client does not count.
 */
@Component
public final class Admission {
    private final int limit;
    private final Set<Ticket> all = new HashSet<>();
    private final Map<String, Set<Ticket>> bySubject = new HashMap<>();

    Admission(Settings settings, Meters meters) {
        this.limit = settings.limits().requestsOrDefault();
        if (limit < 2) {
            throw Refusal.invalid("diorama.limits.requests must be 2 or more.");
        }
        meters.countRequests(all::size);
    }

    /** The subject of a scene's requests. */
    public static String scene(String id) {
        return "scene " + Refusal.quote(id);
    }

    public int limit() {
        return limit;
    }

    /** {@code subject} names the scene or the route whose share the request takes. */
    public synchronized Ticket enter(String subject, BooleanSupplier isWaitingForClient) {
        requireRoom(bySubject.getOrDefault(subject, Set.of()), limit / 2, " for " + subject);
        requireRoom(all, limit, "");
        Ticket ticket = new Ticket(subject, isWaitingForClient);
        all.add(ticket);
        bySubject.computeIfAbsent(subject, first -> new HashSet<>()).add(ticket);
        return ticket;
    }

    private static void requireRoom(Set<Ticket> tickets, int most, String forWhat) {
        if (tickets.size() >= most && tickets.stream().filter(Ticket::isAtWork).count() >= most) {
            throw Refusal.busy(
                    most + " requests" + forWhat + " are under way already. The setting is diorama.limits.requests.");
        }
    }

    private synchronized void leave(Ticket ticket) {
        all.remove(ticket);
        bySubject.computeIfPresent(ticket.subject, (subject, tickets) -> {
            tickets.remove(ticket);
            return tickets.isEmpty() ? null : tickets;
        });
    }

    /** One request's place. */
    public final class Ticket implements AutoCloseable {
        private final String subject;
        private final BooleanSupplier isWaitingForClient;

        private Ticket(String subject, BooleanSupplier isWaitingForClient) {
            this.subject = subject;
            this.isWaitingForClient = isWaitingForClient;
        }

        private boolean isAtWork() {
            return !isWaitingForClient.getAsBoolean();
        }

        @Override
        public void close() {
            leave(this);
        }
    }
}
