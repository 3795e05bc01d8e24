package dev.diorama.model.tiles.tiles3d;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.Reservation;
import dev.diorama.json.Value;
import dev.diorama.model.tiles.pack.TileDraft;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spells an implicit quadtree or octree out, as far as its subtrees say that there are tiles. */
final class ImplicitTree {
    /** So that coordinates fit an int, and the index of a tile in its subtree a long. */
    private static final int MOST_LEVELS = 31;

    private static final int MOST_SUBTREE_LEVELS = 20;

    private record Address(int level, int x, int y, int z) {
        /** Children are in Morton order, with x in the lowest bit. */
        Address child(int number) {
            return new Address(level + 1, 2 * x + (number & 1), 2 * y + (number >> 1 & 1), 2 * z + (number >> 2));
        }

        String fill(String template) {
            return template.replace("{level}", Integer.toString(level))
                    .replace("{x}", Integer.toString(x))
                    .replace("{y}", Integer.toString(y))
                    .replace("{z}", Integer.toString(z));
        }
    }

    private final TilesetImport walk;
    private final TilesetImport.Place root;
    private final List<String> contentTemplates;
    private final String subtreeTemplate;
    private final double rootError;
    private final int branching;
    private final int levels;
    private final int subtreeLevels;

    ImplicitTree(
            TilesetImport walk,
            TilesetImport.Place root,
            Value tiling,
            List<String> contentTemplates,
            double rootError) {
        this.walk = walk;
        this.root = root;
        this.contentTemplates = contentTemplates;
        this.rootError = rootError;
        branching = tiling.required("subdivisionScheme")
                        .choice("QUADTREE", "OCTREE")
                        .equals("OCTREE")
                ? 8
                : 4;
        levels = (int) tiling.required("availableLevels").whole(1, MOST_LEVELS);
        subtreeLevels = (int) tiling.required("subtreeLevels").whole(1, MOST_SUBTREE_LEVELS);
        subtreeTemplate = tiling.required("subtrees").required("uri").text();
    }

    @Nullable
    TileDraft read() {
        return subtree(new Address(0, 0, 0, 0));
    }

    private @Nullable TileDraft subtree(Address top) {
        String path = walk.find(root.file(), top.fill(subtreeTemplate));
        if (path == null) {
            return null;
        }
        try (Reservation scratch = Memory.open()) {
            return TileJson.inFile(
                    path, () -> tile(new Subtree(walk.zip.read(path), uri -> buffer(path, uri)), top, 0, 0));
        }
    }

    private byte[] buffer(String subtree, String uri) {
        String path = walk.zip.resolve(subtree, uri);
        if (path == null) {
            throw Refusal.invalid("The buffer " + Refusal.quote(uri) + " is not part of the upload.");
        }
        return walk.zip.read(path);
    }

    /** A subtree lists its tiles level by level. {@code morton} is the tile's place in its level. */
    private @Nullable TileDraft tile(Subtree subtree, Address address, long firstOfLevel, long morton) {
        long index = firstOfLevel + morton;
        if (!subtree.tiles.test(index)) {
            return null;
        }
        walk.countTile();
        boolean isLastOfSubtree = (address.level() + 1) % subtreeLevels == 0;
        List<TileDraft> children = new ArrayList<>();
        for (int number = 0; number < branching && address.level() + 1 < levels; number++) {
            long place = morton * branching + number;
            TileDraft child = !isLastOfSubtree
                    ? tile(subtree, address.child(number), firstOfLevel * branching + 1, place)
                    : subtree.childSubtrees.test(place) ? subtree(address.child(number)) : null;
            if (child != null) {
                children.add(child);
            }
        }
        List<String> uris = IntStream.range(0, Math.min(contentTemplates.size(), subtree.contents.size()))
                .filter(content -> subtree.contents.get(content).test(index))
                .mapToObj(content -> address.fill(contentTemplates.get(content)))
                .toList();
        return walk.draft(root, Math.scalb(rootError, -address.level()), uris, children);
    }
}
