package dev.diorama.scene.slot;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.HeapSizes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** The nodes' scales. Few nodes have one, so only those get a row of three numbers, and the rest share a row of ones. */
public final class Scales {
    public static final int STRIDE = 3;

    /** Where each slot's row starts. */
    private int[] starts;

    private double[] rows;
    private int end = STRIDE;
    private final IntArrayList freeStarts = new IntArrayList();

    /** With room for this many slots, all scaled. */
    public Scales(int slots) {
        starts = new int[slots];
        rows = new double[(slots + 1) * STRIDE];
        Arrays.fill(rows, 0, STRIDE, 1);
    }

    public double get(int slot, int axis) {
        return rows[starts[slot] + axis];
    }

    public Vec3 get(int slot) {
        return new Vec3(get(slot, 0), get(slot, 1), get(slot, 2));
    }

    /** By size. */
    public double largest(int slot) {
        return Math.max(Math.abs(get(slot, 0)), Math.max(Math.abs(get(slot, 1)), Math.abs(get(slot, 2))));
    }

    /** Returns whether the slot has a row of its own. */
    public boolean set(int slot, double x, double y, double z) {
        if (starts[slot] == 0) {
            if (x == 1 && y == 1 && z == 1) {
                return false;
            }
            starts[slot] = freeStarts.isEmpty() ? append() : freeStarts.popInt();
        }
        rows[starts[slot]] = x;
        rows[starts[slot] + 1] = y;
        rows[starts[slot] + 2] = z;
        return true;
    }

    private int append() {
        if (end + STRIDE > rows.length) {
            rows = Arrays.copyOf(rows, Math.min(2 * end, (starts.length + 1) * STRIDE));
        }
        end += STRIDE;
        return end - STRIDE;
    }

    public void remove(int slot) {
        if (starts[slot] != 0) {
            freeStarts.add(starts[slot]);
            starts[slot] = 0;
        }
    }

    public void makeRoom(int slots) {
        starts = Arrays.copyOf(starts, slots);
    }

    /** The rows then lie in the order of the slots too. */
    public void renumber(Renumbering slots) {
        slots.moveRows(starts, 1);
        double[] before = rows;
        rows = Arrays.copyOf(before, end - freeStarts.size() * STRIDE);
        freeStarts.clear();
        end = STRIDE;
        for (int slot = 0; slot < starts.length; slot++) {
            if (starts[slot] != 0) {
                System.arraycopy(before, starts[slot], rows, end, STRIDE);
                starts[slot] = append();
            }
        }
    }

    /** Fills a copy that is only to be read, and that has room for the slots in use. */
    public void copyTo(Scales copy, int slots) {
        System.arraycopy(starts, 0, copy.starts, 0, slots);
        System.arraycopy(rows, 0, copy.rows, 0, end);
    }

    /** Without the four bytes that each slot has. */
    public long rowBytes() {
        return HeapSizes.of(rows);
    }
}
