package dev.diorama.navigation.tile;

import static dev.diorama.navigation.tile.Floors.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Covers a tile's free cells with rectangles. Recast's contours would give fewer polygons, but they are simplified, and so stray
 * towards the walls.
 */
final class Partition {
    private final List<Rectangle> rectangles = new ArrayList<>();
    private final List<List<Seam.Cell>> seams =
            Stream.<List<Seam.Cell>>generate(ArrayList::new).limit(Sides.COUNT).toList();

    /** For each floor of the band in hand, its rectangle. */
    private int[] owners = IntArrays.EMPTY_ARRAY;

    private boolean[] isBlocked = {};

    /** The floors from which a rectangle is being chosen. */
    private final int[][] rows = new int[Grid.TILE][Grid.TILE];

    void add(Floors floors, boolean[] blocked) {
        isBlocked = blocked;
        owners = new int[floors.count()];
        Arrays.fill(owners, NONE);
        int first = rectangles.size();
        List<IntArrayList> members = new ArrayList<>();
        for (int z = 0; z < Grid.TILE; z++) {
            for (int x = 0; x < Grid.TILE; x++) {
                int cell = (z + floors.grid.border) * floors.size + x + floors.grid.border;
                for (int floor = floors.starts[cell]; floor < floors.starts[cell + 1]; floor++) {
                    if (isLeft(floor)) {
                        members.add(grow(floors, floor, x, z));
                    }
                }
            }
        }
        for (int i = 0; i < members.size(); i++) {
            link(floors, first + i, members.get(i));
        }
    }

    private boolean isLeft(int floor) {
        return floor != NONE && !isBlocked[floor] && owners[floor] == NONE;
    }

    /**
     * Adds the largest rectangle that has this corner, and returns its floors, row by row. The widest would run from each step
     * of a slanting wall across the tile, and a search would have to cross them all.
     */
    private IntArrayList grow(Floors floors, int corner, int x, int z) {
        int width = 0;
        int depth = 0;
        for (int row = 0, most = Grid.TILE - x; z + row < Grid.TILE && most * (Grid.TILE - z) > width * depth; row++) {
            most = fillRow(floors, row, row == 0 ? corner : floors.next(rows[row - 1][0], Sides.PLUS_Z), most);
            if (most * (row + 1) > width * depth) {
                width = most;
                depth = row + 1;
            }
        }
        IntArrayList members = new IntArrayList(width * depth);
        for (int row = 0; row < depth; row++) {
            members.addElements(members.size(), rows[row], 0, width);
        }
        int[] levels = new int[members.size()];
        boolean isFlat = true;
        for (int i = 0; i < levels.length; i++) {
            owners[members.getInt(i)] = rectangles.size();
            levels[i] = floors.levels[members.getInt(i)] - floors.levels[corner];
            isFlat &= levels[i] == 0;
        }
        rectangles.add(new Rectangle(
                x, z, x + width - 1, z + depth - 1, floors.base + floors.levels[corner], isFlat ? null : levels));
        return members;
    }

    /** Returns how many floors, up to {@code most}, are left in a row and linked to those of the row before. */
    private int fillRow(Floors floors, int row, int first, int most) {
        int count = 0;
        for (int floor = first;
                count < most && isLeft(floor) && (row == 0 || floors.next(rows[row - 1][count], Sides.PLUS_Z) == floor);
                floor = floors.next(floor, Sides.PLUS_X)) {
            rows[row][count++] = floor;
        }
        return count;
    }

    private void link(Floors floors, int number, IntArrayList members) {
        Rectangle rectangle = rectangles.get(number);
        IntArrayList links = new IntArrayList();
        for (int each = 0; each < Sides.COUNT; each++) {
            int side = each;
            Runs.forEach(
                    rectangle,
                    side,
                    along -> beyond(floors, number, side, along, members.getInt(onSide(rectangle, side, along))),
                    (from, to, neighbour) -> links.addElements(links.size(), new int[] {side, from, to, neighbour}));
        }
        rectangle.links = links.toIntArray();
    }

    /** The rectangle beyond a floor. One on the tile's side has none, and is put in the seam. */
    private int beyond(Floors floors, int number, int side, int along, int floor) {
        // A floor that is free has all four neighbours.
        int next = floors.next(floor, side);
        if (rectangles.get(number).endsTile(side)) {
            double level = floors.base + (floors.levels[floor] + floors.levels[next]) / 2.0;
            seams.get(side).add(new Seam.Cell(along, number, level));
        }
        return owners[next];
    }

    private static int onSide(Rectangle rectangle, int side, int along) {
        int x = side == Sides.PLUS_X ? rectangle.maxX : side == Sides.MINUS_X ? rectangle.minX : along;
        int z = side == Sides.PLUS_Z ? rectangle.maxZ : side == Sides.MINUS_Z ? rectangle.minZ : along;
        return (z - rectangle.minZ) * (rectangle.maxX - rectangle.minX + 1) + x - rectangle.minX;
    }

    Surface finish() {
        List<Rectangle> regions = new ArrayList<>();
        for (Rectangle first : rectangles) {
            if (first.region < 0) {
                flood(first, regions.size());
                regions.add(first);
            }
        }
        return new Surface(rectangles, regions, seams.stream().map(Seam::new).toList());
    }

    private void flood(Rectangle first, int region) {
        Deque<Rectangle> waiting = new ArrayDeque<>(List.of(first));
        while (!waiting.isEmpty()) {
            Rectangle rectangle = waiting.pop();
            if (rectangle.region < 0) {
                rectangle.region = region;
                for (int at = 0; at < rectangle.links.length; at += Rectangle.LINK_STRIDE) {
                    waiting.push(rectangles.get(rectangle.links[at + 3]));
                }
            }
        }
    }
}
