package dev.diorama.model.tiles.cloud;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.tiles.pack.ImportProgress;
import dev.diorama.model.tiles.pack.Imported;
import dev.diorama.model.tiles.pack.ScratchFile;
import dev.diorama.model.tiles.pack.TileDraft;
import dev.diorama.model.tiles.pack.TileIndex;
import dev.diorama.scene.tiles.TileTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Cuts a cloud into an octree in a fixed amount of memory. The leaves have every point once. Each other tile has a sample
 * of its children's points, and they replace it. A cell is split at the middle of its points' own box, and only across
 * that box's long sides, so flat ground gives a quadtree, and a stray point far out costs one level.
 */
public final class OctreeBuilder {
    private static final int MOST_IN_A_TILE = 1 << 15;
    private static final int SAMPLED_CELLS = 128;

    /** Above the octree's root come ever thinner copies, down to this size, for distant views and small budgets. */
    private static final int MOST_IN_THE_TOP_TILE = 256;

    /** A cell of no more points is split in the heap. */
    private static final int MOST_IN_THE_HEAP = 1 << 18;

    /** From here on cells are split by count, which ends even where halving the space would not. */
    private static final int DEEPEST_SPLIT_IN_SPACE = 24;

    /** A tile's points in the few forms that they have at once, and the cell that is split in the heap. */
    private static final long WORKING_BYTES = (6L * MOST_IN_A_TILE + MOST_IN_THE_HEAP) * Points.BYTES_EACH;

    private static final long BYTES_A_LEVEL =
            (long) MOST_IN_A_TILE * GridSample.BYTES_A_POINT + 9L * BlockFile.BLOCK_BYTES;

    /** In spacings: a point near each cell's centre closes a surface with smaller squares than points at random do. */
    private static final double SPLAT_OF_SAMPLE = 1.7;

    private static final String WORK = "Cutting the cloud into tiles";

    /** A tile, with its own points for its parent to sample. */
    private record Built(TileDraft draft, Points points) {}

    private final BlockFile blocks;
    private final ScratchFile pack;
    private final CloudTraits traits;
    private final ImportProgress progress;
    private final long total;
    private long done;
    private int levelsReserved;

    private OctreeBuilder(BlockFile blocks, ScratchFile pack, CloudTraits traits, ImportProgress progress, long total) {
        this.blocks = blocks;
        this.pack = pack;
        this.traits = traits;
        this.progress = progress;
        this.total = total;
    }

    /** Appends the tiles to the pack. {@code afterReading} runs once the source is needed no more. */
    public static Imported build(
            PointSource source, Runnable afterReading, ScratchFile pack, Loading loading, ImportProgress progress) {
        Memory.reserve(WORKING_BYTES, WORK);
        try (BlockFile blocks = new BlockFile()) {
            Bucket all = new Bucket(blocks);
            CloudTraits traits = read(source, all, loading, progress);
            afterReading.run();
            OctreeBuilder builder = new OctreeBuilder(blocks, pack, traits, progress, all.count);
            TileDraft root = builder.topped(builder.build(all, 0));
            return new Imported(
                    source.format(),
                    source.up(),
                    0,
                    0,
                    all.count,
                    root.entry().bounds(),
                    TileIndex.count(root),
                    TileIndex.write(root, traits.toStored(), pack),
                    loading.warnings());
        }
    }

    private static CloudTraits read(PointSource source, Bucket all, Loading loading, ImportProgress progress) {
        CloudSurvey survey = new CloudSurvey();
        long[] seen = {0};
        source.read((x, y, z, attributes) -> {
            if (seen[0]++ % MOST_IN_A_TILE == 0) {
                progress.advance(ImportProgress.Stage.READING, seen[0], source.count());
            }
            if (Limits.isUsable(x) && Limits.isUsable(y) && Limits.isUsable(z)) {
                survey.add(x, y, z, attributes);
                all.add(x, y, z, attributes);
            }
        });
        all.seal();
        if (all.count == 0) {
            throw Refusal.invalid("The cloud has no points" + (seen[0] == 0 ? "." : " with finite coordinates."));
        }
        if (all.count < seen[0]) {
            loading.warn(String.format(
                    Locale.ROOT, "Points whose coordinates are not finite are left out: %,d.", seen[0] - all.count));
        }
        return survey.traits(source.grid());
    }

    private Built build(Bucket cell, int depth) {
        if (cell.count <= MOST_IN_A_TILE) {
            Points points = new Points((int) cell.count);
            cell.drain(block -> block.sendTo(points));
            done += cell.count;
            progress.advance(ImportProgress.Stage.TILING, done, total);
            return tile(points, cell.box, 0, Splats.OF_RANDOM_POINTS, List.of());
        }
        if (depth == levelsReserved) {
            levelsReserved++;
            Memory.reserve(BYTES_A_LEVEL, WORK);
        }
        GridSample sample = new GridSample(cell.box, SAMPLED_CELLS, MOST_IN_A_TILE);
        List<TileDraft> children = new ArrayList<>();
        for (Bucket part : split(cell, depth)) {
            Built child = build(part, depth + 1);
            child.points().sendTo(sample);
            children.add(child.draft());
        }
        return above(children, sample, cell.box);
    }

    private List<Bucket> split(Bucket cell, int depth) {
        Bucket[] parts = new Bucket[8];
        Arrays.setAll(parts, part -> new Bucket(cell.count > MOST_IN_THE_HEAP ? blocks : null));
        double longest = Points.longestSide(cell.box);
        if (longest > Boxes.slack(cell.box) && depth < DEEPEST_SPLIT_IN_SPACE) {
            double midX = middle(cell.box, 0, longest);
            double midY = middle(cell.box, 1, longest);
            double midZ = middle(cell.box, 2, longest);
            cell.drain(block -> block.sendTo((x, y, z, attributes) ->
                    parts[(x > midX ? 1 : 0) | (y > midY ? 2 : 0) | (z > midZ ? 4 : 0)].add(x, y, z, attributes)));
        } else {
            int[] turn = {0};
            cell.drain(block -> block.sendTo(parts[turn[0]++ % parts.length]));
        }
        Arrays.stream(parts).forEach(Bucket::seal);
        return Arrays.stream(parts).filter(part -> part.count > 0).toList();
    }

    /** Infinite for a side that is too short to be split. */
    private static double middle(double[] box, int axis, double longest) {
        return box[axis + 3] - box[axis] > longest / 2 ? (box[axis] + box[axis + 3]) / 2 : Double.POSITIVE_INFINITY;
    }

    private TileDraft topped(Built root) {
        Aabb bounds = root.draft().entry().bounds();
        double[] box = Boxes.of(bounds.min(), bounds.max());
        Built top = root;
        for (int cells = SAMPLED_CELLS / 2; top.points().count > MOST_IN_THE_TOP_TILE; cells /= 2) {
            GridSample sample = new GridSample(box, cells, MOST_IN_A_TILE);
            top.points().sendTo(sample);
            if (sample.points().count <= top.points().count / 2 || sample.points().count <= MOST_IN_THE_TOP_TILE) {
                top = above(List.of(top.draft()), sample, box);
            }
        }
        return top.draft();
    }

    private Built above(List<TileDraft> children, GridSample sample, double[] box) {
        double error =
                children.stream().mapToDouble(child -> child.entry().error()).reduce(sample.cell(), Math::max);
        return tile(sample.points(), box, error, SPLAT_OF_SAMPLE, children);
    }

    private Built tile(Points points, double[] box, double error, double splatInSpacings, List<TileDraft> children) {
        Memory.reserve(TileDraft.BYTES, WORK);
        MortonOrder ordered = new MortonOrder(points);
        CloudTile tile = new CloudTile(
                pack.appendBlob(StoredPoints.write(ordered.points, traits)),
                requireNonNull(Boxes.toAabb(ordered.box, 0)),
                splatInSpacings * ordered.spacing());
        TileTree.Entry entry = new TileTree.Entry(
                requireNonNull(Boxes.toAabb(box, 0)),
                error,
                false,
                1,
                points.count,
                (long) points.count * CloudTile.BYTES_A_POINT);
        return new Built(new TileDraft(entry, tile.toStored(), children), ordered.points);
    }
}
