package dev.diorama.web.events;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.json.JsonOutput;
import dev.diorama.scene.ControlTable;
import dev.diorama.store.Revision;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Events as they go over the wire. Their data is JSON, which has no line break that could start another field. */
final class EventText {
    static final byte[] HEARTBEAT = ":\n\n".getBytes(StandardCharsets.UTF_8);

    /** How a {@code control} event starts. */
    static final String CONTROL = "event: control\n";

    private record Change(
            long revision,
            @Nullable Long previous,
            Instant committedAt,
            double time,
            boolean posesOnly,
            @Nullable String author) {}

    private record ControlSet(
            String id,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            Object value,

            long revision) {}

    private record Deletion(long revision, boolean deleted) {}

    private record Crossing(String zone, String node, long revision, double time) {}

    private record Inside(Map<String, List<String>> zones, long revision, double time) {}

    private final StringBuilder text = new StringBuilder();
    private final Deque<ControlTable.Setting> settings = new ArrayDeque<>();

    /** No event, but it gives a browser the id to resume from, should the connection break before the first change. */
    EventText opening(long revision) {
        text.append("retry: 1000\nid: ").append(revision).append("\n\n");
        return this;
    }

    /** Each is told right after the change of its revision, or if that has been thinned away, before the next. */
    void interleave(List<ControlTable.Setting> oldestFirst) {
        settings.addAll(oldestFirst);
    }

    EventText control(ControlTable.Setting setting) {
        return event("control", JsonOutput.toText(new ControlSet(setting.id(), setting.value(), setting.revision())));
    }

    private void controlsUpTo(long revision) {
        while (!settings.isEmpty() && settings.element().revision() <= revision) {
            control(settings.remove());
        }
    }

    void change(Revision revision) {
        controlsUpTo(revision.number() - 1);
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
        controlsUpTo(revision.number());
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
