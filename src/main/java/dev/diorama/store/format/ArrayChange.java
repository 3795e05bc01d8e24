package dev.diorama.store.format;

import dev.diorama.codec.NumberKind;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.geometry.array.Span;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a run of revisions did to one array of a mesh: its new length, and the runs of numbers that they wrote. */
final class ArrayChange {
    /** {@code length} numbers of {@code values}, from {@code offset}. */
    private record Run(Object values, int offset, int length) {}

    private final NumberKind kind;
    /** By where each starts in the array. None overlaps another. */
    private final NavigableMap<Integer, Run> runs = new TreeMap<>();

    private int length;

    private ArrayChange(NumberKind kind, int length) {
        this.kind = kind;
        this.length = length;
    }

    /** Writes, in the form that {@link #read} reads, these parts of an array. */
    static void write(NumberKind kind, Buffer values, List<Span> changed, RecordWriter out) {
        out.count(values.limit()).count(changed.size());
        for (Span span : changed) {
            kind.write(values.limit(span.to()).position(span.from()), out.count(span.from()));
        }
    }

    void write(RecordWriter out) {
        out.count(length).count(runs.size());
        runs.forEach((from, run) -> kind.write(kind.wrap(run.values(), run.offset(), run.length()), out.count(from)));
    }

    /** Format 1 has one run, of numbers that are not packed. */
    static ArrayChange read(NumberKind kind, RecordReader in, boolean packed) {
        ArrayChange change = new ArrayChange(kind, in.count());
        for (int left = packed ? in.count() : 1; left > 0; left--) {
            int from = in.count();
            Object values = kind.read(in, packed);
            change.put(from, new Run(values, 0, Array.getLength(values)));
        }
        return change;
    }

    /** Makes this do what {@code later} does as well. */
    ArrayChange then(ArrayChange later) {
        length = later.length;
        clear(length, Integer.MAX_VALUE);
        later.runs.forEach(this::put);
        return this;
    }

    /** A new array. {@code before} is null if the mesh had none. */
    Object applyTo(@Nullable Buffer before) {
        Run first = runs.get(0);
        if (first != null && first.length() == length && Array.getLength(first.values()) == length) {
            return first.values();
        }
        Object after = kind.newArray(length);
        if (before != null) {
            kind.copy(before, after, Math.min(before.limit(), length));
        }
        runs.forEach((from, run) -> System.arraycopy(run.values(), run.offset(), after, from, run.length()));
        return after;
    }

    private void put(int from, Run run) {
        if (run.length() > 0) {
            clear(from, from + run.length());
            runs.put(from, run);
        }
    }

    private void clear(int from, int to) {
        Map.Entry<Integer, Run> last = runs.lowerEntry(to);
        if (last != null && last.getKey() + last.getValue().length() > to) {
            Run run = last.getValue();
            runs.put(to, part(run, to - last.getKey(), run.length()));
        }
        Map.Entry<Integer, Run> first = runs.lowerEntry(from);
        if (first != null && first.getKey() + first.getValue().length() > from) {
            runs.put(first.getKey(), part(first.getValue(), 0, from - first.getKey()));
        }
        runs.subMap(from, to).clear();
    }

    /** A small part is copied, so that it does not keep all of a superseded array in memory. */
    private Run part(Run run, int from, int to) {
        if (to - from >= Array.getLength(run.values()) / 2) {
            return new Run(run.values(), run.offset() + from, to - from);
        }
        Object values = kind.newArray(to - from);
        System.arraycopy(run.values(), run.offset() + from, values, 0, to - from);
        return new Run(values, 0, to - from);
    }
}
