package dev.diorama.navigation.tile;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import org.joml.Vector3d;

/**
 * The space in which one agent's surface is made. X and z count cells, whose centres have whole coordinates. Y is up,
 * whatever the scene's up axis, and counts levels: a power of ten of a metre, so that round heights come out exact.
 *
 * <pre>
 *   ·   ·   o───o───o      o  a free centre, at least {@link #clearance} from every obstacle
 *  ▓▓▓        ╲ │   │      ·  a centre that is too near
 *  ▓▓▓  ·   ·   o───o
 * </pre>
 *
 * A path may run anywhere between the free corners of one square. For a point among such corners, the mean of their
 * squared distances from an obstacle exceeds its own by half a squared cell at most. So centres are held that much further
 * off than the radius, and every point of a path keeps the radius itself.
 */
public final class Grid {
    /** The cells along a tile's side. */
    public static final int TILE = 64;

    /** No coordinate is larger, so that each keeps its digits down to a small part of a cell. */
    public static final double REACH = 1e12;

    private static final int CELLS_PER_RADIUS = 4;

    /** Bounds the cells of a thin agent. */
    private static final int MOST_CELLS_PER_HEIGHT = 40;

    private static final int FEWEST_LEVELS_PER_CELL = 25;

    /** A steeper face could rise further across a tile than Recast's spans reach. */
    private static final double STEEPEST_DEG = 85;

    /** A cell's side, in metres. */
    public final double cell;

    public final double levelsPerCell;

    /** In cells. */
    public final double radius;

    public final double clearance;

    /** In levels. */
    public final int height;

    public final int climb;

    /** The most rise for each unit of run. */
    final double slope;

    /** How many cells around a tile can decide what is free within it. */
    final int border;

    private final Agent agent;
    private final double levelsPerMetre;
    private final int upward;
    private final int across;

    public Grid(Agent agent, UpAxis up) {
        this.agent = agent;
        upward = up == UpAxis.Y ? 1 : 2;
        across = 3 - upward;
        cell = Math.max(agent.radius() / CELLS_PER_RADIUS, agent.height() / MOST_CELLS_PER_HEIGHT);
        levelsPerMetre = Math.pow(10, Math.ceil(Math.log10(FEWEST_LEVELS_PER_CELL / cell)));
        levelsPerCell = cell * levelsPerMetre;
        radius = agent.radius() / cell;
        clearance = Math.sqrt(radius * radius + 0.5);
        height = (int) Math.max(2, Math.round(agent.height() * levelsPerMetre));
        // What is taller than the agent is a wall to it. One level is for rounding.
        climb = (int) Math.min(height - 1, Math.round(agent.maxClimb() * levelsPerMetre) + 1);
        slope = Math.tan(Math.toRadians(Math.min(agent.maxSlopeDeg(), STEEPEST_DEG))) + 1e-6;
        border = (int) (clearance * Footprint.EXCESS + 1.5);
    }

    public ContentHash addTo(ContentHash hash) {
        return hash.add(new double[] {agent.radius(), agent.height(), agent.maxClimb(), agent.maxSlopeDeg(), upward});
    }

    public Vec3 fromWorld(Vec3 point) {
        Vector3d p = point.toJoml();
        return new Vec3(p.x / cell, p.get(upward) * levelsPerMetre, p.get(across) / cell);
    }

    /** Rounded far below a level, which spares answers the noise of the last digits. */
    public Vec3 toWorld(double x, double y, double z) {
        double grain = levelsPerMetre * 1e4;
        return Vec3.of(new Vector3d(Math.rint(x * cell * grain) / grain + 0.0, 0, 0)
                .setComponent(upward, Math.rint(y * 1e4) / grain + 0.0)
                .setComponent(across, Math.rint(z * cell * grain) / grain + 0.0));
    }

    /** A world point at the height of another. */
    public Vec3 level(Vec3 point, Vec3 with) {
        return Vec3.of(point.toJoml().setComponent(upward, with.toJoml().get(upward)));
    }

    /** Whether x, y and z are a mirror image of the world's axes. */
    public boolean isMirrored() {
        return upward == 2;
    }

    /** The tiles that something in a packed world box can change. */
    public TileRange tilesNear(double[] box) {
        double margin = border + 0.5;
        return new TileRange(
                tileOf(box[0] / cell - margin),
                tileOf(box[across] / cell - margin),
                tileOf(box[3] / cell + margin),
                tileOf(box[3 + across] / cell + margin));
    }

    public static long tileOf(double coordinate) {
        return (long) Math.floor((Math.max(-REACH, Math.min(REACH, coordinate)) + 0.5) / TILE);
    }

    /** The packed world box, of any height, that holds all that can change a tile. */
    public double[] column(long tileX, long tileZ) {
        double[] box = new double[6];
        box[0] = (tileX * (double) TILE - border - 0.5) * cell;
        box[3] = ((tileX + 1.0) * TILE + border - 0.5) * cell;
        box[across] = (tileZ * (double) TILE - border - 0.5) * cell;
        box[3 + across] = ((tileZ + 1.0) * TILE + border - 0.5) * cell;
        box[upward] = Double.NEGATIVE_INFINITY;
        box[3 + upward] = Double.POSITIVE_INFINITY;
        return box;
    }

    /** The cells along the side of a tile with its border. */
    int fieldSize() {
        return TILE + 2 * border;
    }

    /** Takes world corners to a tile's field, where x and z are 0 at the outer corner of its border. */
    void toField(double[] corners, long tileX, long tileZ, double[] dest) {
        for (int at = 0; at < corners.length; at += 3) {
            dest[at] = corners[at] / cell - (tileX * (double) TILE - border - 0.5);
            dest[at + 1] = corners[at + upward] * levelsPerMetre;
            dest[at + 2] = corners[at + across] / cell - (tileZ * (double) TILE - border - 0.5);
        }
    }
}
