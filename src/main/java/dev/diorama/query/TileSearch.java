package dev.diorama.query;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Deadline;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.TileTree;
import dev.diorama.scene.tiles.Tiled;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;

/** Goes down a tiled model's tree to the finest geometry, and loads only the tiles that a query still wants by then. */
final class TileSearch {
    private record Waiting(int tile, double rank) {}

    private record Ranked(Body body, double rank) {}

    private TileSearch() {}

    /** See {@link Body#search}. */
    static void run(
            Body model,
            Tiled.Whole whole,
            Deadline deadline,
            ToDoubleFunction<double[]> rank,
            DoublePredicate wanted,
            Consumer<Body> visitor) {
        TileTree tree = whole.tileset().tree;
        double[] toWorld = whole.toWorld(model.matrix);
        double[] box = new double[Boxes.STRIDE];
        Queue<Waiting> waiting = new PriorityQueue<>(Comparator.comparingDouble(Waiting::rank));
        IntConsumer offer = tile -> {
            deadline.step();
            tree.box(tile, toWorld, box);
            double own = rank.applyAsDouble(box);
            if (wanted.test(own)) {
                waiting.add(new Waiting(tile, own));
            }
        };
        offer.accept(TileTree.ROOT);
        while (!waiting.isEmpty()) {
            Waiting next = waiting.remove();
            int tile = next.tile();
            if (!wanted.test(next.rank())) {
                continue;
            }
            if (tree.isFinest(tile)) {
                deadline.check();
                visitPieces(model, whole, tile, toWorld, rank, wanted, visitor);
            }
            for (int child = tile + 1; child < tree.end(tile); child = tree.end(child)) {
                offer.accept(child);
            }
        }
    }

    private static void visitPieces(
            Body model,
            Tiled.Whole whole,
            int tile,
            double[] toWorld,
            ToDoubleFunction<double[]> rank,
            DoublePredicate wanted,
            Consumer<Body> visitor) {
        List<Ranked> reached = new ArrayList<>();
        for (Piece piece : whole.tileset().searched(tile).get()) {
            Body body = new Body(model.node, whole.partIndex(tile, piece), piece, toWorld);
            double own = rank.applyAsDouble(body.box);
            if (wanted.test(own)) {
                reached.add(new Ranked(body, own));
            }
        }
        reached.sort(Comparator.comparingDouble(Ranked::rank));
        for (Ranked next : reached) {
            if (wanted.test(next.rank())) {
                visitor.accept(next.body());
            }
        }
    }
}
