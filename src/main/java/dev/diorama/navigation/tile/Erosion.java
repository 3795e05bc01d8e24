package dev.diorama.navigation.tile;

import static dev.diorama.navigation.tile.Floors.NONE;

import dev.diorama.guard.Deadline;
import dev.diorama.guard.Memory;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the floors that are too near to a wall or a ledge. Recast would count cells from the wall's cells, which closes doors
 * that the agent fits through and cuts corners that it does not. Here each floor that has no neighbour on some side asks the
 * triangles where the wall really is, and distances are taken from that. They spread along the links, so that the next stair
 * is no wall, and a wall upstairs is none downstairs.
 */
final class Erosion {
    private static final int BYTES_PER_EDGE = 256;

    /** Rasterizing in floats may put a triangle in a cell that it misses by this much. */
    private static final double ROUNDING = 1e-3;

    /** A side of a floor that leads nowhere. {@code next} is another that faces the same cell. */
    private record Edge(
            int floor,
            int x,
            int z,
            int side,
            double knee,
            double head,
            Footprint wall,
            @Nullable Edge next) {}

    private final Floors floors;
    private final Grid grid;
    private final int size;
    private final Deadline deadline;
    private final List<Edge> edges = new ArrayList<>();
    private final @Nullable Edge[] facing;
    private final Polygon polygon = new Polygon();

    /** For each floor, the last edge that has looked at it, counted from 1. */
    private final int[] visitedBy;

    private final boolean[] isBlocked;
    private final IntArrayList waiting = new IntArrayList();

    private Erosion(Floors floors, Deadline deadline) {
        this.floors = floors;
        this.grid = floors.grid;
        this.size = floors.size;
        this.deadline = deadline;
        facing = new Edge[size * size];
        visitedBy = new int[floors.count()];
        isBlocked = new boolean[floors.count()];
    }

    /** For each floor, whether the agent cannot stand at its centre. */
    static boolean[] blocked(Floors floors, Triangles triangles, Deadline deadline) {
        Erosion erosion = new Erosion(floors, deadline);
        erosion.findEdges();
        for (int triangle = 0; triangle < triangles.count && !erosion.edges.isEmpty(); triangle++) {
            erosion.addToWalls(triangles, triangle);
        }
        for (int i = 0; i < erosion.edges.size(); i++) {
            erosion.spread(erosion.edges.get(i), i + 1);
        }
        return erosion.isBlocked;
    }

    private void findEdges() {
        for (int z = 0; z < size; z++) {
            for (int x = 0, cell = z * size; x < size; x++, cell++) {
                for (int floor = floors.starts[cell]; floor < floors.starts[cell + 1]; floor++) {
                    for (int side = 0; side < Sides.COUNT; side++) {
                        if (floors.next(floor, side) == NONE) {
                            addEdge(floor, x, z, side);
                        }
                    }
                }
            }
        }
    }

    private void addEdge(int floor, int x, int z, int side) {
        int toX = x + Sides.stepX(side);
        int toZ = z + Sides.stepZ(side);
        if (toX < 0 || toX == size || toZ < 0 || toZ == size) {
            return;
        }
        Memory.reserve(BYTES_PER_EDGE, "Making a navigation tile");
        double level = floors.base + floors.levels[floor];
        double knee = level + Math.max(grid.climb, floors.rises[floor]);
        Edge edge = new Edge(floor, x, z, side, knee, level + grid.height, new Footprint(), facing[toZ * size + toX]);
        facing[toZ * size + toX] = edge;
        edges.add(edge);
    }

    private void addToWalls(Triangles triangles, int triangle) {
        double low = triangles.min(triangle, Polygon.Y);
        double high = triangles.max(triangle, Polygon.Y);
        int fromX = Math.max(0, (int) (triangles.min(triangle, Polygon.X) - 1 - ROUNDING));
        int toX = Math.min(size - 1, (int) (triangles.max(triangle, Polygon.X) + 1 + ROUNDING));
        int toZ = Math.min(size - 1, (int) (triangles.max(triangle, Polygon.Z) + 1 + ROUNDING));
        for (int z = Math.max(0, (int) (triangles.min(triangle, Polygon.Z) - 1 - ROUNDING)); z <= toZ; z++) {
            deadline.step();
            for (int x = fromX; x <= toX; x++) {
                for (Edge edge = facing[z * size + x]; edge != null; edge = edge.next()) {
                    if (high >= edge.knee() && low <= edge.head()) {
                        addToWall(edge, x, z, polygon.set(triangles.numbers, triangle * Triangles.STRIDE));
                    }
                }
            }
        }
    }

    /** It takes the cell behind too, which no floor faces if the first holds only a sliver. */
    private static void addToWall(Edge edge, int x, int z, Polygon piece) {
        int behindX = x + Sides.stepX(edge.side());
        int behindZ = z + Sides.stepZ(edge.side());
        piece.keep(Polygon.X, Math.min(x, behindX) - ROUNDING, Math.max(x, behindX) + 1 + ROUNDING)
                .keep(Polygon.Z, Math.min(z, behindZ) - ROUNDING, Math.max(z, behindZ) + 1 + ROUNDING)
                .keep(Polygon.Y, edge.knee(), edge.head());
        for (int corner = 0; corner < piece.size(); corner++) {
            edge.wall().include(piece.get(corner, Polygon.X) - 0.5, piece.get(corner, Polygon.Z) - 0.5);
        }
    }

    private void spread(Edge edge, int number) {
        deadline.step();
        Footprint wall = edge.wall();
        // With no wall there, it is a ledge, or the foot of a slope that is too steep.
        if (wall.isEmpty()) {
            wall.include(edge.x(), edge.z());
        }
        visitedBy[edge.floor()] = number;
        block(edge.floor(), edge.x(), edge.z());
        while (!waiting.isEmpty()) {
            int z = waiting.popInt();
            int x = waiting.popInt();
            int floor = waiting.popInt();
            for (int side = 0; side < Sides.COUNT; side++) {
                int next = floors.next(floor, side);
                if (next != NONE && visitedBy[next] != number) {
                    visitedBy[next] = number;
                    if (wall.isWithin(grid.clearance, x + Sides.stepX(side), z + Sides.stepZ(side))) {
                        block(next, x + Sides.stepX(side), z + Sides.stepZ(side));
                    }
                }
            }
        }
    }

    private void block(int floor, int x, int z) {
        isBlocked[floor] = true;
        waiting.add(floor);
        waiting.add(x);
        waiting.add(z);
    }
}
