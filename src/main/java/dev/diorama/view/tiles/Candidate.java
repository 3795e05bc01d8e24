package dev.diorama.view.tiles;

import dev.diorama.guard.paging.Page;
import dev.diorama.scene.tiles.Coloring;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.TileTree;
import dev.diorama.scene.tiles.Tiled;
import dev.diorama.scene.tiles.Tileset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tile that a view sees, and what the view has decided about it. */
final class Candidate {
    /** A tiled model where its node stands. {@code item} is its place in the list, until tiles take that. */
    @SuppressWarnings("ArrayRecordComponent") // Nobody compares these.
    record Placed(Tiled.Whole whole, int item, long identity, double[] matrix, boolean isNeverCulled) {}

    /** Names a tile of a node from frame to frame. */
    record Key(long identity, Tileset tileset, Coloring coloring, int tile) {}

    final Placed model;
    final int tile;
    final int planeMask;
    final double errorPx;
    final double sizePx;

    /** The finer tiles that are drawn with it or in its place; null if it is not refined. */
    @Nullable
    List<Candidate> finer;

    Candidate(Placed model, int tile, int planeMask, double errorPx, double sizePx) {
        this.model = model;
        this.tile = tile;
        this.planeMask = planeMask;
        this.errorPx = errorPx;
        this.sizePx = sizePx;
    }

    TileTree tree() {
        return model.whole().tileset().tree;
    }

    Key key() {
        return new Key(model.identity(), model.whole().tileset(), model.whole().coloring(), tile);
    }

    Page<List<Piece>> listed() {
        return model.whole().tileset().listed(tile, model.whole().coloring());
    }
}
