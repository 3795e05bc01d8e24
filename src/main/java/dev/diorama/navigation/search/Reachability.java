package dev.diorama.navigation.search;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.navigation.tile.Grid;
import dev.diorama.navigation.tile.Sides;
import dev.diorama.navigation.tile.TileRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Tells what can be reached from a start. It floods from both ends by turns, so a no costs what the smaller side costs: a locked
 * room is not paid for by searching all the world outside it. It is of no more use after its first yes.
 */
final class Reachability {
    private record Waiting(Patch patch, double distance) {}

    /** Either a block of tiles, which is at least so far away, or a place. */
    private record Candidate(
            double distance,
            @Nullable TileRange tiles,
            @Nullable Place place) {}

    private final NavMesh mesh;
    private final Place start;
    private final Vec3 goal;
    private final Flood fromStart;

    Reachability(NavMesh mesh, Place start, Vec3 goal) {
        this.mesh = mesh;
        this.start = start;
        this.goal = goal;
        fromStart = new Flood(start.patch(), goal);
    }

    boolean reaches(Patch patch) {
        if (patch.flood != null || fromStart.isDone()) {
            return fromStart.equals(patch.flood);
        }
        Flood back = new Flood(patch, start.position());
        while (!fromStart.isDone() && !back.isDone()) {
            if (back.meets(fromStart) || fromStart.meets(back)) {
                return true;
            }
        }
        return false;
    }

    /** Of all that can be reached, the place that is nearest to the goal. */
    Place nearest() {
        PriorityQueue<Candidate> candidates = new PriorityQueue<>(Comparator.comparingDouble(Candidate::distance));
        candidates.add(candidate(mesh.source.range()));
        while (!fromStart.isDone()) {
            Candidate next = candidates.remove();
            if (next.tiles() != null) {
                open(next.tiles(), candidates);
                fromStart.meets(null);
            } else if (next.place() != null && reaches(next.place().patch())) {
                return next.place();
            }
        }
        return fromStart.nearest();
    }

    private void open(TileRange block, PriorityQueue<Candidate> candidates) {
        mesh.deadline.step();
        long middleX = Math.floorDiv(block.minX() + block.maxX(), 2);
        long middleZ = Math.floorDiv(block.minZ() + block.maxZ(), 2);
        if (block.count() == 1) {
            for (Patch patch : mesh.patchesOf(block.minX(), block.minZ())) {
                Place place = patch.nearest(goal, mesh.grid);
                candidates.add(new Candidate(place.distance(goal, mesh.grid), null, place));
            }
        } else if (block.maxX() - block.minX() > block.maxZ() - block.minZ()) {
            candidates.add(candidate(new TileRange(block.minX(), block.minZ(), middleX, block.maxZ())));
            candidates.add(candidate(new TileRange(middleX + 1, block.minZ(), block.maxX(), block.maxZ())));
        } else {
            candidates.add(candidate(new TileRange(block.minX(), block.minZ(), block.maxX(), middleZ)));
            candidates.add(candidate(new TileRange(block.minX(), middleZ + 1, block.maxX(), block.maxZ())));
        }
    }

    private Candidate candidate(TileRange block) {
        double x = gap(goal.x(), block.minX(), block.maxX());
        double z = gap(goal.z(), block.minZ(), block.maxZ());
        return new Candidate(Math.sqrt(x * x + z * z), block, null);
    }

    private static double gap(double coordinate, long firstTile, long lastTile) {
        return Math.max(
                0,
                Math.max((double) firstTile * Grid.TILE - coordinate, coordinate - (lastTile + 1.0) * Grid.TILE + 1));
    }

    /** Spreads over connected patches, those nearest to its aim first. */
    final class Flood {
        private final Vec3 aim;
        private final PriorityQueue<Waiting> waiting =
                new PriorityQueue<>(Comparator.comparingDouble(Waiting::distance));
        private final List<Patch> reached = new ArrayList<>();

        private Flood(Patch first, Vec3 aim) {
            this.aim = aim;
            add(first);
        }

        private void add(Patch patch) {
            patch.flood = this;
            reached.add(patch);
            waiting.add(new Waiting(patch, patch.under(aim).distance(aim, mesh.grid)));
        }

        private boolean isDone() {
            return waiting.isEmpty();
        }

        /** Takes one step, and tells whether that has met the other flood. */
        private boolean meets(@Nullable Flood other) {
            mesh.deadline.step();
            Patch patch = waiting.remove().patch();
            for (int side = 0; side < Sides.COUNT; side++) {
                for (Portal portal : patch.portals(side)) {
                    if (portal.to.flood == null) {
                        add(portal.to);
                    } else if (portal.to.flood.equals(other)) {
                        return true;
                    }
                }
            }
            return false;
        }

        private Place nearest() {
            Point above = new Point(aim.x(), aim.z());
            Place best = start;
            for (Patch patch : reached) {
                mesh.deadline.step();
                double least = best.distance(aim, mesh.grid);
                if (patch.under(aim).point().distance(above) < least) {
                    Place place = patch.nearest(aim, mesh.grid);
                    best = place.distance(aim, mesh.grid) < least ? place : best;
                }
            }
            return best;
        }
    }
}
