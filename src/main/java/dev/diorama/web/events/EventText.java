package dev.diorama.web.events;

import dev.diorama.json.JsonOutput;
import dev.diorama.store.Revision;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Events as they go over the wire. Their data is JSON, which has no line break that could start another field. */
final class EventText {
    static final byte[] HEARTBEAT = ":\n\n".getBytes(StandardCharsets.UTF_8);

    private record Change(
            long revision,
            @Nullable Long previous,
            Instant committedAt,
            double time,
            boolean posesOnly,
            @Nullable String author) {}

    private record Deletion(long revision, boolean deleted) {}

    private record Crossing(String zone, String node, long revision, double time) {}

    private record Inside(Map<String, List<String>> zones, long revision, double time) {}

    private final StringBuilder text = new StringBuilder();

    /** No event, but it gives a browser the id to resume from, should the connection break before the first change. */
    EventText opening(long revision) {
        text.append("retry: 1000\nid: ").append(revision).append("\n\n");
        return this;
    }

    void change(Revision revision) {
        text.append("id: ").append(revision.number()).append('\n');
        event(
                "change",
                JsonOutput.toText(new Change(
                        revision.number(),
                        revision.previous() < 0 ? null : revision.previous(),
                        revision.committedAt(),
                        revision.time(),
                        revision.posesOnly(),
                        revision.author())));
    }

    void deletion(long lastRevision) {
        event("change", JsonOutput.toText(new Deletion(lastRevision, true)));
    }

    void crossing(String name, String zone, String node, long revision, double time) {
        event(name, JsonOutput.toText(new Crossing(zone, node, revision, time)));
    }

    void inside(Map<String, List<String>> zones, long revision, double time) {
        event("inside", JsonOutput.toText(new Inside(zones, revision, time)));
    }

    EventText event(String name, String json) {
        text.append("event: ").append(name).append("\ndata: ").append(json).append("\n\n");
        return this;
    }

    byte[] toBytes() {
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }
}
