package dev.diorama.render.hidden;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Memory;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.DrawState;
import dev.diorama.render.gpu.Feature;
import dev.diorama.render.gpu.FrameUniforms;
import dev.diorama.render.gpu.Tile;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawList;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * When it multisamples, Mesa's software driver shades what is hidden too. This finds the primitives that win no sample,
 * in the items that have many such. Every doubt counts for the primitive, so the picture stays the same.
 */
public final class HiddenPrimitives {
    /** Each item takes a draw call of its own, which one with fewer does not repay. */
    private static final int LEAST_PRIMITIVES = 64;

    /** With fewer primitives than one for so many pixels of the tile, the search costs what it saves. */
    private static final int PIXELS_OF_A_PRIMITIVE = 32;

    /** Points and lines must cover their item's part of the screen so many times. */
    private static final int CROWDED = 4;

    private static final int PRIMITIVES_IN_A_SHARE = 4 * Long.SIZE;
    private static final int SHARES_BETWEEN_CHECKS = 128;

    /** After so many, the rest of a share takes no part. That bounds the time between two checkpoints. */
    private static final int MOST_SAMPLES_OF_A_SHARE = 1 << 20;

    private static final int BYTES_OF_AN_ITEM = 1024;

    /** With these a primitive is elsewhere, or has holes. */
    private static final Set<Feature> UNSUPPORTED =
            EnumSet.of(Feature.DEFORMED, Feature.PARTICLES, Feature.SPLATS, Feature.MASK, Feature.LAYERED);

    private record Share(Item item, int from, int to) {}

    private HiddenPrimitives() {}

    /**
     * For the instances of some of the batches, the primitives that may show in a tile of four samples a pixel. The memory
     * is the thread's reservation's. {@code checkpoint} runs often, and may throw.
     */
    public static Map<Integer, BitSet> shownIn(DrawList list, Batches batches, Tile tile, Runnable checkpoint) {
        long depthBytes = (long) tile.width() * tile.height() * Patch.ROWS_OF_A_PIXEL * Float.BYTES;
        if (list.camera().isOrthographic() || !list.clip().isEmpty()) {
            return Map.of();
        }
        List<Item> items = itemsOf(batches, list.camera(), tile, Budget.HEAP.limit() / 8 - depthBytes);
        if (items.stream().mapToLong(item -> item.primitives).sum() * PIXELS_OF_A_PRIMITIVE
                < (long) tile.width() * tile.height()) {
            return Map.of();
        }
        List<Share> shares = new ArrayList<>();
        for (Item item : items) {
            for (int from = 0; from < item.primitives; from += PRIMITIVES_IN_A_SHARE) {
                shares.add(new Share(item, from, Math.min(item.primitives, from + PRIMITIVES_IN_A_SHARE)));
            }
        }
        Memory.inScratch(() -> {
            Memory.reserve(depthBytes, "Drawing the scene");
            float[][] depths = new float[tile.height() * Patch.ROWS_OF_A_PIXEL][tile.width()];
            // The second time, all that hides them is known.
            forEach(shares, checkpoint, share -> sift(share, new Patch(depths), true));
            forEach(shares, checkpoint, share -> sift(share, new Patch(depths), false));
        });
        Map<Integer, BitSet> shown = new HashMap<>();
        items.forEach(item -> shown.put(item.instance, item.shown()));
        return shown;
    }

    private static List<Item> itemsOf(Batches batches, ViewCamera camera, Tile tile, long room) {
        Matrix4d toPixels = new Matrix4d()
                .scaling(tile.width() / 2.0, tile.height() / 2.0, 1)
                .translate(1, 1, 0)
                .mul(FrameUniforms.toClip(camera, tile));
        List<Item> items = new ArrayList<>();
        long bytesLeft = room;
        for (Batches.Batch batch : batches.calls()) {
            Mesh mesh = batch.state().mesh();
            long ownBytes = batch.items().size() * (BYTES_OF_AN_ITEM + mesh.primitiveCount() / 2L);
            if (ownBytes + mesh.arrayBytes() <= bytesLeft && hidesItself(batch, batches, camera, tile)) {
                bytesLeft -= ownBytes + mesh.arrayBytes();
                Memory.reserve(ownBytes, "Drawing the scene");
                for (int i = 0; i < batch.items().size(); i++) {
                    items.add(
                            new Item(mesh, batches, batch.first() + i, camera, toPixels, tile.width(), tile.height()));
                }
            }
        }
        return items;
    }

    private static boolean hidesItself(Batches.Batch batch, Batches batches, ViewCamera camera, Tile tile) {
        DrawState state = batch.state();
        Mesh mesh = state.mesh();
        if (batch.isDense()
                || mesh.primitiveCount() < LEAST_PRIMITIVES
                || state.drawnAs() != mesh.primitive()
                || !Collections.disjoint(state.features(), UNSUPPORTED)) {
            return false;
        }
        if (mesh.primitive() == Primitive.TRIANGLES) {
            return state.has(Feature.LIT) && !state.cullsBackFaces() && isSolid(mesh, batches, batch.first());
        }
        return IntStream.range(batch.first(), batch.first() + batch.items().size())
                .allMatch(instance -> isCrowded(mesh, batches, instance, camera, tile));
    }

    /** Whether a sample of its triangles has many that face the eye and many that do not, unlike a sheet's. */
    private static boolean isSolid(Mesh mesh, Batches batches, int instance) {
        Vector3d eye = Batches.matrix(batches.instances(), instance, new Matrix4d())
                .invertAffine()
                .getTranslation(new Vector3d())
                .add(requireNonNull(mesh.bounds()).center().toJoml());
        int facing = 0;
        for (long i = 0; i < LEAST_PRIMITIVES; i++) {
            // By the golden ratio, which falls into step with no mesh's rows.
            int first = 3 * (int) (i * 0.618034 % 1 * mesh.primitiveCount());
            Vector3d corner = corner(mesh, first);
            Vector3d normal = corner(mesh, first + 1)
                    .sub(corner)
                    .cross(corner(mesh, first + 2).sub(corner));
            facing += normal.dot(corner.sub(eye)) < 0 ? 1 : 0;
        }
        return Math.min(facing, LEAST_PRIMITIVES - facing) >= LEAST_PRIMITIVES / 5;
    }

    private static Vector3d corner(Mesh mesh, int corner) {
        DoubleBuffer positions = mesh.positions();
        int at = 3 * mesh.indices().get(corner);
        return new Vector3d(positions.get(at), positions.get(at + 1), positions.get(at + 2));
    }

    private static boolean isCrowded(Mesh mesh, Batches batches, int instance, ViewCamera camera, Tile tile) {
        Matrix4d matrix = Batches.matrix(batches.instances(), instance, new Matrix4d());
        double across = Item.extent(requireNonNull(mesh.bounds()), matrix)
                * Item.focalPixels(camera)
                / matrix.getTranslation(new Vector3d()).length();
        double stroke = batches.stroke(instance) * camera.pixelRatio();
        double pixels = Math.min(across * across, (double) tile.width() * tile.height());
        // The round ends of a line thinner than a pixel are too unsure.
        return stroke >= 1 && mesh.primitiveCount() * stroke * stroke >= CROWDED * pixels;
    }

    private static void forEach(List<Share> shares, Runnable checkpoint, Consumer<Share> work) {
        for (int from = 0; from < shares.size(); from += SHARES_BETWEEN_CHECKS) {
            checkpoint.run();
            shares.subList(from, Math.min(shares.size(), from + SHARES_BETWEEN_CHECKS)).parallelStream()
                    .forEach(work);
        }
    }

    private static void sift(Share share, Patch patch, boolean occludes) {
        long[] hidden = share.item.hidden;
        for (int i = share.from; i < share.to && patch.work < MOST_SAMPLES_OF_A_SHARE; i++) {
            if ((hidden[i / Long.SIZE] & 1L << i) == 0 && share.item.project(i, patch) && !patch.mayShow(occludes)) {
                hidden[i / Long.SIZE] |= 1L << i;
            }
        }
    }
}
