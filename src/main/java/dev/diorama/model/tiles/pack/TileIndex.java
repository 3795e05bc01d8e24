package dev.diorama.model.tiles.pack;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.tiles.TileTree;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/**
 * All that is known of a tiled model without loading a tile.
 *
 * @param common what the model's format needs for all tiles
 * @param contents each tile's {@link TileDraft#content}
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody compares these.
public record TileIndex(TileTree tree, byte[] common, List<byte[]> contents) {
    /** Each piece needs a number among its node's draw-list items. */
    public static final int MOST_PIECES = 4_000_000;

    private static final int VERSION = 1;
    private static final int ENTRY_BYTES = 9 * Double.BYTES + 3 * Integer.BYTES + 1;

    /** Appends the index to its pack. */
    public static Blob write(TileDraft root, byte[] common, ScratchFile pack) {
        long bytes = 3 * Integer.BYTES + common.length + sum(root, tile -> ENTRY_BYTES + tile.content().length);
        if (sum(root, tile -> tile.entry().pieces()) > MOST_PIECES || bytes > Integer.MAX_VALUE / 2) {
            throw Refusal.tooLarge(
                    String.format(Locale.ROOT, "The model's tiles have over %,d meshes. Split it.", MOST_PIECES));
        }
        Memory.reserve(bytes, "Listing the tiles");
        ByteBuffer out = ByteBuffer.allocate((int) bytes);
        out.putInt(VERSION).putInt(count(root)).putInt(common.length).put(common);
        write(root, 0, out);
        return pack.appendBlob(out.array());
    }

    public static int count(TileDraft top) {
        return (int) sum(top, tile -> 1);
    }

    private static long sum(TileDraft top, ToLongFunction<TileDraft> value) {
        long sum = value.applyAsLong(top);
        for (TileDraft child : top.children()) {
            sum += sum(child, value);
        }
        return sum;
    }

    /** Returns the tile's end. */
    private static int write(TileDraft tile, int number, ByteBuffer out) {
        TileTree.Entry entry = tile.entry();
        int endAt = out.position();
        put(entry.bounds(), out.putInt(0))
                .putDouble(entry.error())
                .put((byte) (entry.isAdditive() ? 1 : 0))
                .putInt(entry.pieces())
                .putLong(entry.points())
                .putLong(entry.bytes())
                .putInt(tile.content().length)
                .put(tile.content());
        int end = number + 1;
        for (TileDraft child : tile.children()) {
            end = write(child, end, out);
        }
        out.putInt(endAt, end);
        return end;
    }

    public static TileIndex read(Pack pack, Blob index) {
        ByteBuffer in = ByteBuffer.wrap(pack.read(index));
        if (in.getInt() > VERSION) {
            throw Refusal.unavailable("The model's tiles were stored by a newer Diorama.");
        }
        int[] ends = new int[in.getInt()];
        Memory.reserve((long) ends.length * TileDraft.BYTES + index.length(), "Listing the tiles");
        byte[] common = bytes(in);
        List<TileTree.Entry> entries = new ArrayList<>(ends.length);
        List<byte[]> contents = new ArrayList<>(ends.length);
        for (int tile = 0; tile < ends.length; tile++) {
            ends[tile] = in.getInt();
            entries.add(new TileTree.Entry(
                    box(in), in.getDouble(), in.get() != 0, in.getInt(), in.getLong(), in.getLong()));
            contents.add(bytes(in));
        }
        return new TileIndex(new TileTree(entries, ends), common, contents);
    }

    public static ByteBuffer put(Aabb box, ByteBuffer out) {
        Arrays.stream(Boxes.of(box.min(), box.max())).forEach(out::putDouble);
        return out;
    }

    public static Aabb box(ByteBuffer in) {
        return new Aabb(
                new Vec3(in.getDouble(), in.getDouble(), in.getDouble()),
                new Vec3(in.getDouble(), in.getDouble(), in.getDouble()));
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }
}
