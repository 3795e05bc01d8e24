package dev.diorama.navigation.tile;

import dev.diorama.guard.Deadline;
import java.util.List;

/** Where one kind of agent can stand within one tile. It knows nothing of where the tile lies. Immutable. */
public final class Surface {
    public static final Surface EMPTY = new Partition().finish();

    public final List<Rectangle> rectangles;

    /** One rectangle of each region. */
    public final List<Rectangle> regions;

    public final long heapBytes;

    private final List<Seam> seams;

    Surface(List<Rectangle> rectangles, List<Rectangle> regions, List<Seam> seams) {
        this.rectangles = List.copyOf(rectangles);
        this.regions = List.copyOf(regions);
        this.seams = seams;
        heapBytes = 128
                + rectangles.stream().mapToLong(Rectangle::heapBytes).sum()
                + seams.stream().mapToLong(Seam::heapBytes).sum();
    }

    public static Surface of(Triangles triangles, Deadline deadline) {
        Partition partition = new Partition();
        for (Voxels.Band band : Voxels.bands(triangles)) {
            Floors floors = new Floors(new Voxels(triangles, band, deadline), band, triangles.grid, deadline);
            partition.add(floors, Erosion.blocked(floors, triangles, deadline));
        }
        return partition.finish();
    }

    /** Visits the links from a side of a rectangle that {@link Rectangle#endsTile} to the tile that lies beyond. */
    public void forEachLink(int number, int side, Surface beyond, Grid grid, Rectangle.LinkVisitor visitor) {
        Rectangle rectangle = rectangles.get(number);
        Seam own = seams.get(side);
        Seam other = beyond.seams.get(Sides.opposite(side));
        Runs.forEach(rectangle, side, along -> own.across(along, number, other, grid.height / 2.0), visitor);
    }
}
