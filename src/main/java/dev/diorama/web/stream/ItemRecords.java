package dev.diorama.web.stream;

import dev.diorama.geometry.Matrices;
import dev.diorama.geometry.MeshPose;
import dev.diorama.geometry.Vec3;
import dev.diorama.view.DrawItems;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The binary records that keep one of a client's lists up to date: its items, or its shadow casters. */
final class ItemRecords {
    private static final byte[] NO_KEY = {};
    private static final int PLACE_BYTES = 70;
    private static final int POSE_BYTES = 24;

    private final boolean shadowOnly;
    private final MoveRecords moveRecords = new MoveRecords();
    private final IntArrayList moves = new IntArrayList();
    /** Pairs of an item and its look. */
    private final IntArrayList places = new IntArrayList();

    private final double[] matrix = new double[Matrices.STRIDE];
    private final double[] oldMatrix = new double[Matrices.STRIDE];

    /** For each item of the frame being sent, and of the one before. */
    private int[] handles = IntArrays.EMPTY_ARRAY;

    private int[] oldHandles = IntArrays.EMPTY_ARRAY;
    private ItemDiff diff = new ItemDiff();
    private DrawItems items = new DrawItems();
    private Vec3 origin = Vec3.ZERO;

    ItemRecords(boolean shadowOnly) {
        this.shadowOnly = shadowOnly;
    }

    /** Works out a frame's records, and returns at least the bytes that they take. */
    long plan(ItemDiff changes, DrawItems now, Vec3 newOrigin, Numbers numbers, ClientLooks looks) {
        diff = changes;
        items = now;
        origin = newOrigin;
        assignHandles(numbers, looks);
        long bytes = sortChanges(looks) + (long) diff.removed.size() * Integer.BYTES;
        for (int i = 0; i < diff.posed.size(); i++) {
            MeshPose pose = items.pose(diff.posed.getInt(i));
            bytes += POSE_BYTES
                    + (pose == null
                            ? 0
                            : ((long) pose.joints().limit() + pose.weights().limit()) * Float.BYTES);
        }
        return bytes;
    }

    private void assignHandles(Numbers numbers, ClientLooks looks) {
        int[] spare = oldHandles;
        oldHandles = handles;
        handles = IntArrays.grow(spare, items.size(), 0);
        for (int i = 0; i < diff.removed.size(); i++) {
            numbers.giveBack(oldHandles[diff.removed.getInt(i)]);
            looks.release(ClientLooks.Key.of(diff.before(), diff.removed.getInt(i), shadowOnly));
        }
        for (int item = 0; item < items.size(); item++) {
            handles[item] = diff.match(item) == ItemDiff.NEW ? numbers.take() : oldHandles[diff.match(item)];
        }
    }

    private long sortChanges(ClientLooks looks) {
        moves.clear();
        places.clear();
        long bytes = 0;
        for (int i = 0; i < diff.changed.size(); i++) {
            int item = diff.changed.getInt(i);
            int match = diff.match(item);
            boolean alike = match != ItemDiff.NEW && diff.looksAlike(items, item);
            if (match == ItemDiff.NEW) {
                // Three bytes for a character of the id at most, and the part's number.
                bytes += items.node(item).length() * 3L + 12;
            } else if (alike && items.sameWorld(item, diff.before(), match)) {
                continue;
            } else if (alike && fitsAMove(item, match)) {
                moves.add(item);
                bytes += MoveRecords.BYTES;
                continue;
            } else {
                looks.release(ClientLooks.Key.of(diff.before(), match, shadowOnly));
            }
            places.add(item);
            places.add(looks.acquire(ClientLooks.Key.of(items, item, shadowOnly)));
            bytes += PLACE_BYTES;
        }
        return bytes;
    }

    private boolean fitsAMove(int item, int match) {
        items.meshMatrix(item, matrix, 0);
        diff.before().meshMatrix(match, oldMatrix, 0);
        return moveRecords.fits(oldMatrix, matrix, origin);
    }

    // Each of these returns how many records it wrote.

    int writeRemoves(ByteBuffer out) {
        for (int i = 0; i < diff.removed.size(); i++) {
            out.putInt(oldHandles[diff.removed.getInt(i)]);
        }
        return diff.removed.size();
    }

    int writePlaces(ByteBuffer out) {
        for (int i = 0; i < places.size(); i += 2) {
            int item = places.getInt(i);
            items.meshMatrix(item, matrix, 0);
            out.putInt(handles[item]).putInt(places.getInt(i + 1));
            for (int k = 0; k < 9; k++) {
                out.putFloat((float) matrix[k]);
            }
            out.putDouble(matrix[9]).putDouble(matrix[10]).putDouble(matrix[11]);
            byte[] key = diff.match(item) == ItemDiff.NEW ? items.key(item).getBytes(StandardCharsets.UTF_8) : NO_KEY;
            out.putShort((short) key.length).put(key);
        }
        return places.size() / 2;
    }

    int writeMoves(ByteBuffer out) {
        for (int i = 0; i < moves.size(); i++) {
            items.meshMatrix(moves.getInt(i), matrix, 0);
            moveRecords.write(handles[moves.getInt(i)], matrix, origin, out);
        }
        return moves.size();
    }

    int writePoses(ByteBuffer out) {
        for (int i = 0; i < diff.posed.size(); i++) {
            int item = diff.posed.getInt(i);
            MeshPose pose =
                    Objects.requireNonNullElseGet(items.pose(item), () -> new MeshPose(new double[0], new double[0]));
            Vec3 center = items.ownCenter(item);
            out.putInt(handles[item])
                    .putInt(pose.jointCount())
                    .putInt(pose.weights().limit());
            out.putFloat((float) center.x()).putFloat((float) center.y()).putFloat((float) center.z());
            putFloats(pose.joints(), out);
            putFloats(pose.weights(), out);
        }
        return diff.posed.size();
    }

    private static void putFloats(DoubleBuffer values, ByteBuffer out) {
        while (values.hasRemaining()) {
            out.putFloat((float) values.get());
        }
    }
}
