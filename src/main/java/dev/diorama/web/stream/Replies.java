package dev.diorama.web.stream;

import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonOutput;
import dev.diorama.service.request.Receipt;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answers that wait to be sent to one client. One that writes and never reads keeps only the newest. */
final class Replies {
    private static final int MOST_WAITING = 1024;

    private record Written(
            String type, long revision, @Nullable List<String> outOfLimits) {}

    private record Refused(
            String type,
            int status,
            String detail,
            @Nullable String pointer,
            @Nullable String request) {}

    private final Deque<Object> waiting = new ArrayDeque<>();

    void written(Receipt receipt) {
        add(new Written("written", receipt.revision(), receipt.outcome().outOfLimits()));
    }

    void refused(Refusal refusal, @Nullable String request) {
        add(new Refused("error", refusal.kind().status(), refusal.detail(), refusal.pointer(), request));
    }

    synchronized boolean isEmpty() {
        return waiting.isEmpty();
    }

    synchronized @Nullable String next() {
        Object reply = waiting.poll();
        return reply == null ? null : JsonOutput.toText(reply);
    }

    private synchronized void add(Object reply) {
        if (waiting.size() == MOST_WAITING) {
            waiting.remove();
        }
        waiting.add(reply);
    }
}
