package dev.diorama.geometry.array;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of an array, up to but not including {@code to}. */
public record Span(int from, int to) {
    private static final int STRIDE = 1024;

    /** So many numbers that are alike, at least, lie between two differing runs. */
    private static final int GAP = 32;

    /** The shortest run of {@code now} outside which it has just what {@code was} has. Both are arrays of one kind. */
    public static Span differing(@Nullable Object was, Object now) {
        int oldLength = was == null ? 0 : Array.getLength(was);
        int to = Array.getLength(now);
        if (was == null) {
            return new Span(0, to);
        }
        int shared = Math.min(oldLength, to);
        int first = mismatch(was, now, 0, shared);
        int from = first < 0 ? shared : first;
        for (int stride = STRIDE; stride > 0 && to <= oldLength; stride /= 2) {
            while (to - stride >= from && mismatch(was, now, to - stride, to) < 0) {
                to -= stride;
            }
        }
        return new Span(from, to);
    }

    /** The runs of {@code now} outside which it has just what {@code was} has. Runs that lie close together are one. */
    public static List<Span> allDiffering(@Nullable Object was, Object now) {
        int length = Array.getLength(now);
        int shared = was == null ? 0 : Math.min(Array.getLength(was), length);
        List<Span> runs = new ArrayList<>();
        for (int from = 0; was != null && from < shared; ) {
            int alike = mismatch(was, now, from, shared);
            if (alike < 0) {
                break;
            }
            from += alike;
            int to = from;
            while (to < shared && mismatch(was, now, to, Math.min(shared, to + GAP)) >= 0) {
                to = Math.min(shared, to + GAP);
            }
            while (mismatch(was, now, to - 1, to) < 0) {
                to--;
            }
            runs.add(new Span(from, to));
            from = to;
        }
        if (shared < length) {
            boolean adjoins = !runs.isEmpty() && runs.get(runs.size() - 1).to() == shared;
            runs.add(new Span(adjoins ? runs.remove(runs.size() - 1).from() : shared, length));
        }
        return runs;
    }

    /** Whether two arrays of one kind both reach to the end of this run, and agree in it to the bit. */
    public boolean isAlikeIn(Object one, Object other) {
        return to <= Array.getLength(one) && to <= Array.getLength(other) && mismatch(one, other, from, to) < 0;
    }

    @SuppressWarnings("ReferenceEquality") // Versions of a mesh share the arrays that did not change.
    private static int mismatch(Object one, Object other, int from, int to) {
        if (one == other) {
            return -1;
        }
        if (one instanceof double[] doubles) {
            return Arrays.mismatch(doubles, from, to, (double[]) other, from, to);
        }
        return one instanceof float[] floats
                ? Arrays.mismatch(floats, from, to, (float[]) other, from, to)
                : Arrays.mismatch((int[]) one, from, to, (int[]) other, from, to);
    }
}
