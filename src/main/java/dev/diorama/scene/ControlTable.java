package dev.diorama.scene;

import dev.diorama.guard.RetainedSize;
import dev.diorama.scene.control.Control;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scene's controls, and the latest settings of their values, which listeners are told of. */
public final class ControlTable {
    private static final int MOST_REMEMBERED = 1024;

    /** {@code setAt} is the revision that last set the value; 0 if none has. */
    public record Row(String id, Control control, long writtenAt, long setAt) {}

    /** A revision gave a control this value, which it may have had already. */
    public record Setting(String id, @Nullable Object value, long revision) {}

    /** A revision's number, which is known only when it is sealed. */
    private static final class Stamp {
        long revision;

        Stamp(long revision) {
            this.revision = revision;
        }
    }

    private record Entry(String id, Control control, long ordinal, Stamp written, Stamp set) {
        Row row() {
            return new Row(id, control, written.revision, set.revision);
        }
    }

    private record Remembered(String id, @Nullable Object value, Stamp set) {}

    private final Map<String, Entry> byId = new HashMap<>();
    private final Deque<Remembered> settings = new ArrayDeque<>();
    private final RetainedSize size;
    private Stamp unsealed = new Stamp(0);
    private long nextOrdinal;

    ControlTable(RetainedSize size) {
        this.size = size;
    }

    public int count() {
        return byId.size();
    }

    public @Nullable Row find(String id) {
        Entry entry = byId.get(id);
        return entry == null ? null : entry.row();
    }

    /** In the order of creation. */
    public List<Row> rows() {
        return byId.values().stream()
                .sorted(Comparator.comparingLong(Entry::ordinal))
                .map(Entry::row)
                .toList();
    }

    /** Oldest first. Of the settings that are no longer remembered, it has each control's last. */
    public List<Setting> settingsAfter(long revision) {
        return Stream.concat(
                        settings.stream().map(old -> new Setting(old.id, old.value, old.set.revision)),
                        byId.values().stream()
                                .map(entry -> new Setting(entry.id, entry.control.value(), entry.set.revision)))
                .filter(setting -> setting.revision > revision)
                .distinct()
                .sorted(Comparator.comparingLong(Setting::revision))
                .toList();
    }

    /** Null removes the control. Returns what undoes it. */
    Runnable put(String id, @Nullable Control control) {
        Entry before = byId.get(id);
        store(
                id,
                control == null
                        ? null
                        : before == null
                                ? new Entry(id, control, nextOrdinal++, unsealed, new Stamp(0))
                                : new Entry(id, control, before.ordinal, unsealed, before.set));
        return () -> store(id, before);
    }

    /** Returns what undoes it. */
    Runnable setValue(String id, @Nullable Object value) {
        Entry before = Objects.requireNonNull(byId.get(id));
        store(id, new Entry(id, before.control.withValue(value), before.ordinal, unsealed, unsealed));
        Remembered setting = new Remembered(id, value, unsealed);
        size.retain(setting);
        settings.add(setting);
        if (settings.size() > MOST_REMEMBERED) {
            size.release(settings.remove());
        }
        return () -> {
            store(id, before);
            if (!settings.isEmpty()) {
                size.release(settings.removeLast());
            }
        };
    }

    void restore(Row row) {
        store(row.id, new Entry(row.id, row.control, nextOrdinal++, new Stamp(row.writtenAt), new Stamp(row.setAt)));
    }

    void seal(long revision) {
        unsealed.revision = revision;
        unsealed = new Stamp(0);
    }

    private void store(String id, @Nullable Entry entry) {
        Entry before = entry == null ? byId.remove(id) : byId.put(id, entry);
        if (entry != null) {
            size.retain(entry);
        }
        if (before != null) {
            size.release(before);
        }
    }
}
