package dev.diorama.web.stream;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.TrackedItems;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;

/** The binary records that keep one of a client's lists up to date: its items, or its shadow casters. */
final class ItemRecords {
    private static final byte[] NO_KEY = {};
    private static final int PLACE_BYTES = 70;
    private static final int POSE_BYTES = 24;
    private static final MeshPose AT_REST = new MeshPose(new double[0], new double[0]);

    private final boolean shadowOnly;
    private final MoveRecords moveRecords = new MoveRecords();
    private final IntArrayList moves = new IntArrayList();

    /** Pairs of a change and its item's draw state. */
    private final IntArrayList places = new IntArrayList();

    private final IntArrayList posed = new IntArrayList();
    private final double[] matrix = new double[Matrices.STRIDE];
    private final double[] oldMatrix = new double[Matrices.STRIDE];

    private TrackedItems list = new TrackedItems();
    private Vec3 origin = Vec3.ZERO;

    ItemRecords(boolean shadowOnly) {
        this.shadowOnly = shadowOnly;
    }

    /** Works out a frame's records, and returns at least the bytes that they take. */
    long plan(TrackedItems changes, Vec3 newOrigin, Numbers numbers, ClientLooks looks) {
        list = changes;
        origin = newOrigin;
        moves.clear();
        places.clear();
        posed.clear();
        for (TrackedItems.Former gone : list.removed()) {
            numbers.giveBack(gone.handle());
            looks.release(ClientLooks.Key.of(gone.part(), gone.lights(), shadowOnly));
        }
        long bytes = (long) list.removed().size() * Integer.BYTES;
        for (int change = 0; change < list.changeCount(); change++) {
            bytes += planPose(change) + planPlacement(change, numbers, looks);
        }
        return bytes;
    }

    private long planPose(int change) {
        if (!list.is(change, TrackedItems.POSED)) {
            return 0;
        }
        posed.add(list.item(change));
        MeshPose pose = requireNonNullElse(list.items().pose(list.item(change)), AT_REST);
        return POSE_BYTES + ((long) pose.joints().limit() + pose.weights().limit()) * Float.BYTES;
    }

    private long planPlacement(int change, Numbers numbers, ClientLooks looks) {
        DrawItems items = list.items();
        int item = list.item(change);
        long bytes = PLACE_BYTES;
        if (list.is(change, TrackedItems.ADDED)) {
            list.setHandle(item, numbers.take());
            // Three bytes for a character of the id at most, and the part's number.
            bytes += items.node(item).length() * 3L + 12;
        } else if (list.is(change, TrackedItems.RESTYLED)) {
            looks.release(ClientLooks.Key.of(
                    list.former(change).part(), list.former(change).lights(), shadowOnly));
        } else if (!list.is(change, TrackedItems.MOVED)) {
            return 0;
        } else if (fitsAMove(change)) {
            moves.add(item);
            return MoveRecords.BYTES;
        } else {
            looks.release(ClientLooks.Key.of(items.part(item), items.lights(item), shadowOnly));
        }
        places.add(change);
        places.add(looks.acquire(ClientLooks.Key.of(items.part(item), items.lights(item), shadowOnly)));
        return bytes;
    }

    private boolean fitsAMove(int change) {
        list.items().meshMatrix(list.item(change), matrix, 0);
        list.formerMatrix(change, oldMatrix);
        return moveRecords.fits(oldMatrix, matrix, origin);
    }

    // Each of these returns how many records it wrote.

    int writeRemoves(ByteBuffer out) {
        list.removed().forEach(gone -> out.putInt(gone.handle()));
        return list.removed().size();
    }

    int writePlaces(ByteBuffer out) {
        for (int i = 0; i < places.size(); i += 2) {
            int change = places.getInt(i);
            int item = list.item(change);
            list.items().meshMatrix(item, matrix, 0);
            out.putInt(list.handle(item)).putInt(places.getInt(i + 1));
            for (int k = 0; k < 9; k++) {
                out.putFloat((float) matrix[k]);
            }
            out.putDouble(matrix[9]).putDouble(matrix[10]).putDouble(matrix[11]);
            byte[] key = list.is(change, TrackedItems.ADDED)
                    ? list.items().key(item).getBytes(StandardCharsets.UTF_8)
                    : NO_KEY;
            out.putShort((short) key.length).put(key);
        }
        return places.size() / 2;
    }

    int writeMoves(ByteBuffer out) {
        for (int i = 0; i < moves.size(); i++) {
            list.items().meshMatrix(moves.getInt(i), matrix, 0);
            moveRecords.write(list.handle(moves.getInt(i)), matrix, origin, out);
        }
        return moves.size();
    }

    int writePoses(ByteBuffer out) {
        for (int i = 0; i < posed.size(); i++) {
            int item = posed.getInt(i);
            MeshPose pose = requireNonNullElse(list.items().pose(item), AT_REST);
            Vec3 center = list.items().ownCenter(item);
            out.putInt(list.handle(item))
                    .putInt(pose.jointCount())
                    .putInt(pose.weights().limit());
            out.putFloat((float) center.x()).putFloat((float) center.y()).putFloat((float) center.z());
            putFloats(pose.joints(), out);
            putFloats(pose.weights(), out);
        }
        return posed.size();
    }

    private static void putFloats(DoubleBuffer values, ByteBuffer out) {
        while (values.hasRemaining()) {
            out.putFloat((float) values.get());
        }
    }
}
