package dev.diorama.scene.tiles;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.guard.paging.Page;
import dev.diorama.material.ColorBy;
import dev.diorama.material.image.Image;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A tiled model. Its tree is in memory, and each tile's content is a {@link Page}, in the form that a list, a picture or a
 * query needs. A subclass loads those for one format. Any thread may use it.
 */
public abstract class Tileset {
    /** Tells these tiles from all others: the file's hash, and a checksum of how it was cut. */
    public final String name;

    public final TileTree tree;

    /** Null if the file's format does not say. */
    public final @Nullable UpAxis up;

    // Transient, since a page answers for its own memory.
    private final transient Map<String, Page<List<Piece>>> pages = new ConcurrentHashMap<>();

    protected Tileset(String name, TileTree tree, @Nullable UpAxis up) {
        this.name = name;
        this.tree = tree;
        this.up = up;
    }

    /** What the model has of the colouring that is asked for. */
    public abstract Coloring coloring(@Nullable ColorBy wanted, UpAxis ownUp);

    /** A tile's pieces with {@link StandIn}s for their meshes and images, so that a draw list keeps no tile in memory. */
    public abstract Page<List<Piece>> listed(int tile, Coloring coloring);

    public abstract Page<List<Piece>> drawn(int tile, Coloring coloring);

    /** A tile's exact geometry. */
    public abstract Page<List<Piece>> searched(int tile);

    /** An image of some tile's, which this may have to load. */
    public @Nullable Image image(String hash) {
        return null;
    }

    public TileName nameOf(int tile, int piece, Coloring coloring) {
        return new TileName(name, tile, tree.end(tile), piece, coloring);
    }

    /** Whether the name is one that a draw list of this model could give. */
    public boolean has(TileName mesh) {
        return mesh.tile() < tree.size()
                && mesh.piece() < tree.pieces(mesh.tile())
                && mesh.equals(nameOf(
                        mesh.tile(),
                        mesh.piece(),
                        coloring(mesh.coloring().by(), mesh.coloring().up())));
    }

    /** The one page of a key. */
    protected Page<List<Piece>> page(String key, long bytes, Supplier<List<Piece>> loader) {
        return page(key, () -> bytes, loader);
    }

    protected Page<List<Piece>> page(String key, LongSupplier bytes, Supplier<List<Piece>> loader) {
        return pages.computeIfAbsent(key, first -> new Page<>(key, bytes.getAsLong(), loader));
    }

    public boolean hasOnlyPoints() {
        return false;
    }
}
